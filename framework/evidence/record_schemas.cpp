#include "tenon/evidence/record_schemas.hpp"

#include <algorithm>

#include "embedded.hpp"

namespace tenon::evidence {
namespace {

constexpr std::string_view common_schema_name = "common.schema.json";
constexpr std::string_view definition_prefix = "#/$defs/";

std::vector<json::object> schemas_of_kinds() {
    std::vector<json::object> schemas;
    for (const auto& [name, text] : embedded::record_schemas) {
        if (name != common_schema_name) {
            schemas.push_back(parse_json(text).as_object());
        }
    }
    return schemas;
}

/// Makes the references below `schema` local, and copies what they lead to from `common` to `own`.
void take_in_definitions(json::value& schema, const json::object& common, json::object& own) {
    if (schema.is_array()) {
        for (json::value& item : schema.get_array()) {
            take_in_definitions(item, common, own);
        }
    }
    if (!schema.is_object()) {
        return;
    }

    for (json::key_value_pair& member : schema.get_object()) {
        if (member.key() != "$ref") {
            take_in_definitions(member.value(), common, own);
            continue;
        }

        json::string& reference = member.value().as_string();
        reference.erase(0, reference.find('#'));
        const std::string name(reference.subview(definition_prefix.size()));
        if (!own.contains(name)) {
            json::value definition = common.at(name);
            take_in_definitions(definition, common, own);
            own[name] = std::move(definition);
        }
    }
}

}  // namespace

std::vector<RecordKind> record_kinds() {
    std::vector<RecordKind> kinds;
    for (const json::object& schema : schemas_of_kinds()) {
        kinds.push_back({std::string(schema.at("title").as_string()),
                         std::string(schema.at("description").as_string())});
    }
    std::ranges::sort(kinds, {}, &RecordKind::version);
    return kinds;
}

std::optional<json::object> record_schema(std::string_view version) {
    for (json::object& source : schemas_of_kinds()) {
        if (source.at("title").as_string() != version) {
            continue;
        }

        const json::value common =
            parse_json(embedded::record_schemas.at(std::string(common_schema_name)));
        json::value schema = std::move(source);
        json::object definitions;
        take_in_definitions(schema, common.at("$defs").as_object(), definitions);

        if (!definitions.empty()) {
            schema.get_object()["$defs"] = std::move(definitions);
        }
        return std::move(schema.get_object());
    }
    return std::nullopt;
}

}  // namespace tenon::evidence
