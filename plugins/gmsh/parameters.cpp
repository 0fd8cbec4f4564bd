#include "parameters.hpp"

#include <set>

#include <fmt/ranges.h>

#include "tenon/sdk/deck_text.hpp"
#include "tenon/sdk/number.hpp"
#include "tenon/sdk/plugin.hpp"

namespace tenon::gmsh {
namespace {

using Variables = std::map<std::string, Mark::Type>;

Variables variables_of(const Model& model) {
    Variables variables;
    for (const Mark::Kind kind : {Mark::Kind::constant, Mark::Kind::assignment}) {
        for (const Mark* mark : model.marks_of(kind)) {
            Mark::Type& type = variables[mark->name];
            if (type == Mark::Type::unknown) {
                type = mark->type;
            }
        }
    }
    return variables;
}

[[noreturn]] void refuse_unknown(const std::string& name, const std::string& pointer,
                                 const Variables& variables) {
    std::vector<std::string> known;
    for (const auto& [variable, type] : variables) {
        known.push_back(variable);
    }

    throw Error(Fault{.code = "UNKNOWN_KEY",
                      .message = fmt::format("the geometry has no variable '{}'", name),
                      .hint = known.empty()
                                  ? fmt::format("a .geo file defines one with `{} = 1;`", name)
                                  : choices_hint(name, known, "it has"),
                      .pointer = pointer});
}

void require_type(Mark::Type held, const json::value& value, const std::string& name,
                  const std::string& pointer) {
    static const std::map<Mark::Type, std::string_view> names = {
        {Mark::Type::number, "a number"}, {Mark::Type::text, "text"}, {Mark::Type::list, "a list"}};

    const std::string_view given = value.is_bool() ? "a number" : kind_name(value);
    if (held != Mark::Type::unknown && names.at(held) != given) {
        refuse_parameter(pointer, fmt::format("expected {} for the variable '{}', found {}",
                                              names.at(held), name, given));
    }
}

}  // namespace

std::string literal_of(const json::value& value, const std::string& pointer) {
    if (const json::array* items = value.if_array()) {
        std::vector<std::string> numbers;
        for (const json::value& item : *items) {
            numbers.push_back(number_text(item));
        }
        return fmt::format("{{{}}}", fmt::join(numbers, ", "));
    }

    const std::string text = deck_text(value, "\"\\", pointer);
    return value.is_string() ? '"' + text + '"' : text;
}

Settings read_settings(const json::object& parameters, const Model& model) {
    const Variables variables = variables_of(model);
    Settings settings;
    std::vector<Fault> faults;

    for (const json::key_value_pair& parameter : parameters) {
        const std::string name(parameter.key());
        const std::string pointer = "/parameters" + pointer_step(name);

        try {
            if (const auto variable = variables.find(name); variable != variables.end()) {
                require_type(variable->second, parameter.value(), name, pointer);
            } else if (model.is_complete) {
                refuse_unknown(name, pointer, variables);
            }
            settings[name] = literal_of(parameter.value(), pointer);
        } catch (const Error& error) {
            faults.push_back(error.fault());
        }
    }

    if (!faults.empty()) {
        throw Error(std::move(faults));
    }
    return settings;
}

}  // namespace tenon::gmsh
