#include "tenon/registry/authored_schema.hpp"

#include "tenon/registry/validator/loosener.hpp"

namespace tenon::registry {
namespace {

constexpr std::string_view version_key = "version";

/// The root as a map with `properties`, even where the route's schema has none.
json::object loosened_root(const json::value& expanded, std::string_view location,
                           const validator::Keys& supplied) {
    const validator::RuleSet rules(expanded);
    validator::Loosener loosener(rules, location, supplied);

    json::value loosened = loosener.possible(rules.root());
    json::object root;
    if (loosened.is_object()) {
        root = std::move(loosened.get_object());
    } else {
        root["allOf"].emplace_array().push_back(loosened);
    }
    root.emplace("properties", json::object());
    root["$defs"] = loosener.take_definitions();
    return root;
}

}  // namespace

json::object expression_schema() {
    return {{"description", "Text that holds an expression: ${{ ... }}."},
            {"type", "string"},
            {"pattern", R"(\$\{\{)"}};
}

json::object authored_standalone_schema(const json::value& expanded,
                                        const json::object& host_members) {
    json::object schema = {{"$schema", "https://json-schema.org/draft/2020-12/schema"}};
    for (json::key_value_pair& keyword : loosened_root(expanded, "#", {})) {
        schema.insert(std::move(keyword));
    }

    json::object& properties = schema.at("properties").get_object();
    boost::system::error_code absent;
    if (const json::value* version = expanded.find_pointer("/properties/version", absent)) {
        properties[version_key] = *version;
    }
    for (const json::key_value_pair& member : host_members) {
        properties[member.key()] = member.value();
    }
    return schema;
}

json::object authored_with_schema(const json::value& expanded, std::string_view location) {
    json::object schema = loosened_root(expanded, location, {version_key});
    schema.at("properties").get_object().stable_erase(version_key);
    return schema;
}

}  // namespace tenon::registry
