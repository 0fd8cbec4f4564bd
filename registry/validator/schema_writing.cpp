#include "tenon/registry/validator/schema_writing.hpp"

#include <algorithm>

namespace tenon::registry::validator {

bool is_one_of(std::string_view word, Keywords words) {
    return std::ranges::find(words, word) != words.end();
}

bool is_annotation(std::string_view keyword) {
    return keyword.starts_with("x-") ||
           is_one_of(keyword, {"title", "description", "default", "examples", "deprecated"});
}

void copy_keywords(const Rule& rule, Keywords keywords, json::object& schema) {
    for (const std::string_view keyword : keywords) {
        if (const json::value* value = rule.source->get_object().if_contains(keyword)) {
            schema[keyword] = *value;
        }
    }
}

void copy_bounds(const Rule& rule, bool with_numbers, json::object& schema) {
    copy_keywords(rule, {"minLength", "maxLength", "pattern", "minItems", "maxItems"}, schema);
    if (with_numbers) {
        copy_keywords(rule,
                      {"minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"},
                      schema);
    }
}

json::value keyword_schema(std::string_view keyword, json::value value) {
    json::object schema;
    schema[keyword] = std::move(value);
    return schema;
}

void add_part(json::object& schema, json::value part) {
    schema.emplace("allOf", json::array()).first->value().get_array().push_back(std::move(part));
}

void add_keyword(json::object& schema, std::string_view keyword, json::value value) {
    if (schema.contains(keyword)) {
        add_part(schema, keyword_schema(keyword, std::move(value)));
    } else {
        schema[keyword] = std::move(value);
    }
}

json::value type_keyword(TypeSet types) {
    const std::pair<TypeSet, const char*> names[] = {
        {string_type, "string"}, {object_type, "object"},   {array_type, "array"},
        {number_type, "number"}, {integer_type, "integer"}, {boolean_type, "boolean"},
        {null_type, "null"}};

    json::array listed;
    for (const auto& [type, name] : names) {
        if ((types & type) == type) {
            listed.emplace_back(name);
            types &= ~type;
        }
    }
    return listed.size() == 1 ? listed.front() : listed;
}

}  // namespace tenon::registry::validator
