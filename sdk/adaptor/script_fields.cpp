#include "tenon/sdk/adaptor/script_fields.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "embedded.hpp"
#include "tenon/sdk/plugin.hpp"

namespace tenon {

std::string with_script_fields(std::string_view schema) {
    json::value tree = parse_json(schema);
    json::object& properties = tree.as_object().at("properties").as_object();

    const json::value shared = parse_json(embedded::script_fields_json);
    for (const json::key_value_pair& field : shared.as_object()) {
        json::value& own = properties.emplace(field.key(), json::object()).first->value();
        own.as_object().insert(field.value().as_object().begin(), field.value().as_object().end());
    }
    return compact_json(tree);
}

std::string step_path(std::string_view written, const std::string& pointer) {
    std::string_view path = written;
    while (path.starts_with("./")) {
        path.remove_prefix(2);
    }
    while (path.ends_with('/')) {
        path.remove_suffix(1);
    }

    if (!is_inner_path(path)) {
        refuse_parameter(pointer,
                         fmt::format("'{}' is not a path inside the step's directory", written),
                         "give a relative path without '..', such as result.txt");
    }
    return std::string(path);
}

void add_declared_outputs(Plan& plan, const json::object& fields) {
    const json::value* declared = fields.if_contains("outputs");
    if (declared == nullptr) {
        return;
    }

    for (const json::key_value_pair& output : declared->as_object()) {
        const std::string name(output.key());
        const std::string pointer = "/outputs" + pointer_step(name);

        if (std::ranges::find(plan.outputs, name, &DeclaredOutput::name) != plan.outputs.end()) {
            refuse_parameter(pointer, fmt::format("the route has an output '{}' already", name),
                             "choose another name");
        }
        plan.outputs.push_back(
            {.name = name, .path = step_path(output.value().as_string(), pointer)});
    }
}

void add_declared_value_names(std::vector<std::string>& names, const json::object& fields) {
    for (const json::key_value_pair& value : fields.at("values").as_object()) {
        const std::string name(value.key());
        if (std::ranges::count(names, name) > 0) {
            refuse_parameter("/values" + pointer_step(name),
                             fmt::format("the route has a value '{}' already", name),
                             "choose another name");
        }
        names.push_back(name);
    }
}

}  // namespace tenon
