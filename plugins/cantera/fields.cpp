#include "fields.hpp"

#include <initializer_list>

#include <fmt/format.h>

#include "tenon/sdk/plugin.hpp"
#include "tenon/sdk/record.hpp"

namespace tenon::cantera {
namespace {

using Names = std::initializer_list<std::string_view>;

/// The one of these fields that the map at `pointer` has, or empty.
std::string_view chosen(const json::object& map, Names names, std::string_view pointer = "") {
    std::string_view found;
    for (const std::string_view name : names) {
        if (!map.contains(name)) {
            continue;
        }
        if (!found.empty()) {
            refuse_parameter(fmt::format("{}/{}", pointer, name),
                             fmt::format("'{}' and '{}' exclude each other", found, name),
                             "keep one of them");
        }
        found = name;
    }
    return found;
}

/// A default counts as not given: it is an empty list or map.
void refuse_given(const json::object& map, Names names, std::string_view needed,
                  std::string_view pointer = "") {
    for (const std::string_view name : names) {
        const json::value* value = map.if_contains(name);
        if (value != nullptr && *value != json::array() && *value != json::object()) {
            refuse_parameter(fmt::format("{}/{}", pointer, name),
                             fmt::format("'{}' has no effect without {}", name, needed));
        }
    }
}

bool has_chemkin_mechanism(const json::object& fields) {
    const json::value* file = fields.if_contains("mechanism");
    return file != nullptr && !file->as_string().ends_with(".yaml") &&
           !file->as_string().ends_with(".yml");
}

void require_mixture(const json::object& mixture) {
    const std::string_view kind = chosen(mixture, {"composition", "fuel"}, "/mixture");
    if (kind.empty()) {
        refuse_parameter("/mixture", "the mixture needs 'composition' or 'fuel'");
    }
    if (kind != "fuel") {
        refuse_given(mixture, {"oxidizer", "equivalence_ratio"}, "'fuel'", "/mixture");
    }
}

}  // namespace

void require_one_calculation(const json::object& fields) {
    const bool has_mechanism = !chosen(fields, {"mechanism", "bundled_mechanism"}).empty();
    const bool has_script =
        chosen(fields, {"equilibrium", "reactor", "flame", "script"}) == "script";

    if (has_script) {
        refuse_given(fields, {"species", "properties"}, "a calculation other than 'script'");
    } else if (has_mechanism && fields.contains("mixture")) {
        refuse_given(fields, {"parameters", "outputs"}, "'script'");
    } else {
        refuse_parameter("", "the step needs a mechanism and 'mixture', or 'script'",
                         "give your own file as 'mechanism', or `bundled_mechanism: gri30.yaml`");
    }

    if (!has_mechanism) {
        refuse_given(fields, {"mixture", "phase", "multipliers"}, "a mechanism");
    }
    if (!has_chemkin_mechanism(fields)) {
        refuse_given(fields, {"thermo_data", "transport_data"}, "a Chemkin mechanism");
    }
    if (const json::value* mixture = fields.if_contains("mixture")) {
        require_mixture(mixture->as_object());
    }
}

std::vector<std::string> value_names(const json::object& fields) {
    auto names = from_json<std::vector<std::string>>(fields.at("properties"));
    names.insert(names.end(), {"temperature", "pressure", "density"});

    for (const std::string& species : from_json<std::vector<std::string>>(fields.at("species"))) {
        names.push_back("X_" + species);
    }
    if (fields.contains("reactor")) {
        names.insert(names.end(), {"ignited", "ignition_delay", "max_temperature"});
    }
    if (fields.contains("flame")) {
        names.insert(names.end(), {"flame_speed", "flame_thickness", "max_temperature", "points"});
    }
    return names;
}

}  // namespace tenon::cantera
