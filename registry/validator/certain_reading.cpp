// The reading of a rule under `not` and `if`: what no expression or default can change.

#include <algorithm>

#include "tenon/registry/validator/loosener.hpp"
#include "tenon/registry/validator/schema_writing.hpp"

namespace tenon::registry::validator {
namespace {

/// Whether `Loosener::certain` accounts for a keyword.
bool has_certain_reading(const json::key_value_pair& keyword) {
    return is_annotation(keyword.key()) || is_one_of(keyword.key(), {"$comment",
                                                                     "type",
                                                                     "enum",
                                                                     "const",
                                                                     "minimum",
                                                                     "maximum",
                                                                     "exclusiveMinimum",
                                                                     "exclusiveMaximum",
                                                                     "multipleOf",
                                                                     "minLength",
                                                                     "maxLength",
                                                                     "pattern",
                                                                     "minItems",
                                                                     "maxItems",
                                                                     "items",
                                                                     "required",
                                                                     "properties",
                                                                     "$ref",
                                                                     "allOf",
                                                                     "anyOf",
                                                                     "not"});
}

}  // namespace

json::value Loosener::certain(const Rule& rule) {
    if (rule.source->is_bool()) {
        return *rule.source;
    }

    // A plain scalar may yet become text, of a length and pattern that its value does not tell.
    const bool tests_text = rule.pattern || rule.length != CountRange();
    const TypeSet types = rule.types & ~(tests_text ? plain_scalar_types : 0);
    if (types == 0 || !std::ranges::all_of(rule.source->get_object(), has_certain_reading)) {
        return false;
    }

    json::object schema;
    if (types != any_type) {
        schema["type"] = type_keyword(types);
    }
    copy_keywords(rule, {"enum", "const"}, schema);
    copy_bounds(rule, true, schema);
    add_certain_members(rule, schema);

    if (rule.reference != nullptr) {
        schema["$ref"] = refer_to(*rule.reference, Reading::certain);
    }
    if (!rule.all_of.empty()) {
        schema["allOf"] = each(rule.all_of, &Loosener::certain);
    }
    if (!rule.any_of.empty()) {
        schema["anyOf"] = each(rule.any_of, &Loosener::certain);
    }
    if (rule.negated != nullptr) {
        schema["not"] = possible(*rule.negated);
    }
    return schema;
}

json::value Loosener::certain_field(const Rule& rule) {
    json::value field = certain(rule);
    if (field.is_object()) {
        add_keyword(field.get_object(), "not", expression());
    }
    return field;
}

void Loosener::add_certain_members(const Rule& rule, json::object& schema) {
    if (rule.items != nullptr) {
        schema["items"] = certain_field(*rule.items);
    }

    // A member that is left out may get a default that breaks its rule.
    std::set<std::string_view> required(rule.required.begin(), rule.required.end());
    for (const NamedRule& property : rule.properties) {
        json::value& properties = schema.emplace("properties", json::object()).first->value();
        properties.get_object()[property.name] = certain_field(*property.rule);
        if (supplied_.contains(property.name)) {
            required.insert(property.name);
        }
    }
    if (!required.empty()) {
        schema["required"] = json::array(required.begin(), required.end());
    }
}

}  // namespace tenon::registry::validator
