#include "tenon/registry/validator/loosener.hpp"

#include <algorithm>
#include <cctype>

#include "tenon/registry/authored_schema.hpp"
#include "tenon/registry/validator/schema_writing.hpp"
#include "tenon/sdk/number.hpp"

namespace tenon::registry::validator {
namespace {

constexpr const char* expression_name = "expression";

/// The types besides its own under which a user can write a choice.
TypeSet other_written_types(const json::value& choice) {
    if (!choice.is_string()) {
        // A list or a map may hold expressions.
        return choice.is_structured() ? type_of(choice) : 0;
    }

    const std::string_view text = choice.get_string();
    if (parse_double(text) || text.starts_with("0x") || text.starts_with("0o")) {
        return number_type;
    }
    if (is_one_of(text, {"true", "True", "TRUE", "false", "False", "FALSE"})) {
        return boolean_type;
    }
    return is_one_of(text, {"null", "Null", "NULL", "~"}) ? null_type : 0;
}

void add_possible_kinds(const Rule& rule, json::object& schema) {
    const bool takes_text = (rule.types & string_type) != 0;
    if (const TypeSet types = rule.types | (takes_text ? plain_scalar_types : 0);
        types != any_type) {
        schema["type"] = type_keyword(types);
    }
    copy_bounds(rule, !takes_text || (rule.types & number_type) == number_type, schema);

    TypeSet other_types = 0;
    for (const Choices& choices : rule.choices) {
        for (const json::value* choice : choices) {
            other_types |= other_written_types(*choice);
        }
    }
    if (other_types == 0) {
        copy_keywords(rule, {"enum", "const"}, schema);
    } else {
        json::object listed;
        copy_keywords(rule, {"enum", "const"}, listed);
        schema["anyOf"] = json::array{listed, keyword_schema("type", type_keyword(other_types))};
    }
}

bool is_code_field(const Rule* rule) {
    return rule != nullptr && (rule->mark == FieldMark::code || is_code_field(rule->reference) ||
                               std::ranges::any_of(rule->all_of, is_code_field));
}

std::string definition_name(std::string_view pointer) {
    constexpr std::string_view definitions = "/$defs/";
    if (pointer.empty()) {
        return "root";
    }

    std::string name(pointer.substr(pointer.starts_with(definitions) ? definitions.size() : 1));
    std::ranges::replace_if(
        name, [](unsigned char c) { return std::isalnum(c) == 0 && c != '_' && c != '-'; }, '.');
    return name;
}

}  // namespace

Loosener::Loosener(const RuleSet& rules, std::string_view location, const Keys& supplied)
    : definitions_location_(std::string(location) + "/$defs/"),
      supplied_(supplied.begin(), supplied.end()),
      names_taken_{expression_name} {
    for (const Rule& rule : rules.rules()) {
        for (const NamedRule& property : rule.properties) {
            if (property.rule->find_default() != nullptr) {
                supplied_.insert(property.name);
            }
        }
    }
}

json::value Loosener::possible(const Rule& rule) {
    if (rule.source->is_bool()) {
        return *rule.source;
    }

    json::object schema;
    for (const json::key_value_pair& keyword : rule.source->get_object()) {
        if (is_annotation(keyword.key())) {
            schema.insert(keyword);
        }
    }
    add_possible_kinds(rule, schema);
    add_possible_list(rule, schema);
    add_possible_members(rule, schema);
    add_possible_keys(rule, schema);
    add_possible_branches(rule, schema);
    return schema;
}

json::value Loosener::possible_field(const Rule& rule) {
    json::value literal = possible(rule);
    if (!literal.is_object()) {
        return literal;
    }
    if (is_code_field(&rule)) {
        const json::object unescaped = {{"type", "string"}, {"pattern", R"((^|[^$])\$\{\{)"}};
        add_keyword(literal.get_object(), "not", unescaped);
        return literal;
    }

    // Editors look for a field's description on the field itself.
    json::object field;
    json::object constraints;
    for (json::key_value_pair& keyword : literal.get_object()) {
        (is_annotation(keyword.key()) ? field : constraints).insert(std::move(keyword));
    }
    field["anyOf"] = json::array{std::move(constraints), expression()};
    return field;
}

void Loosener::add_possible_list(const Rule& rule, json::object& schema) {
    if (!rule.prefix_items.empty()) {
        schema["prefixItems"] = each(rule.prefix_items, &Loosener::possible_field);
    }
    if (rule.items != nullptr) {
        schema["items"] = possible_field(*rule.items);
    }
    if (rule.contains != nullptr && rule.contains_count.least > 0) {
        schema["contains"] = possible_field(*rule.contains);
        copy_keywords(rule, {"minContains"}, schema);
    }
}

void Loosener::add_possible_members(const Rule& rule, json::object& schema) {
    for (const NamedRule& property : rule.properties) {
        json::value& properties = schema.emplace("properties", json::object()).first->value();
        properties.get_object()[property.name] = possible_field(*property.rule);
    }
    for (const PatternRule& property : rule.pattern_properties) {
        json::value& properties =
            schema.emplace("patternProperties", json::object()).first->value();
        properties.get_object()[property.pattern.expression()] = possible_field(*property.rule);
    }
    if (rule.additional_properties != nullptr) {
        schema["additionalProperties"] = possible_field(*rule.additional_properties);
    }
}

void Loosener::add_possible_keys(const Rule& rule, json::object& schema) {
    if (json::array required = keys_to_write(rule.required); !required.empty()) {
        schema["required"] = std::move(required);
    }
    if (rule.member_count.least > supplied_.size()) {
        schema["minProperties"] = rule.member_count.least - supplied_.size();
    }
    copy_keywords(rule, {"maxProperties"}, schema);
    if (rule.property_names != nullptr) {
        schema["propertyNames"] = possible(*rule.property_names);
    }

    for (const KeyDependency& dependency : rule.dependent_required) {
        add_keyword(schema, "dependentRequired",
                    keyword_schema(dependency.key, keys_to_write(dependency.needs)));
    }
    for (const NamedRule& dependent : rule.dependent_schemas) {
        add_keyword(schema, "dependentSchemas",
                    keyword_schema(dependent.name, possible(*dependent.rule)));
    }
}

void Loosener::add_possible_branches(const Rule& rule, json::object& schema) {
    if (rule.reference != nullptr) {
        schema["$ref"] = refer_to(*rule.reference, Reading::possible);
    }
    for (const Rule* part : rule.all_of) {
        add_part(schema, possible(*part));
    }
    if (!rule.any_of.empty()) {
        add_keyword(schema, "anyOf", each(rule.any_of, &Loosener::possible));
    }

    // Expressions can make several branches look met, but they cannot change which keys are given.
    const auto is_settled_by_keys = [this](const Rule* branch) {
        return branch->only_requires_keys() &&
               keys_to_write(branch->required).size() == branch->required.size();
    };
    if (!rule.one_of.empty()) {
        add_keyword(schema,
                    std::ranges::all_of(rule.one_of, is_settled_by_keys) ? "oneOf" : "anyOf",
                    each(rule.one_of, &Loosener::possible));
    }

    if (rule.negated != nullptr) {
        schema["not"] = certain(*rule.negated);
    }
    if (rule.condition != nullptr && rule.then_rule != nullptr) {
        schema["if"] = certain(*rule.condition);
        schema["then"] = possible(*rule.then_rule);
    }
    if (rule.condition != nullptr && rule.else_rule != nullptr) {
        add_keyword(schema, "anyOf", each({rule.condition, rule.else_rule}, &Loosener::possible));
    }
}

json::array Loosener::each(const Rules& rules, json::value (Loosener::*read)(const Rule&)) {
    json::array schemas;
    for (const Rule* rule : rules) {
        schemas.push_back((this->*read)(*rule));
    }
    return schemas;
}

json::array Loosener::keys_to_write(const Keys& keys) const {
    json::array written;
    for (const std::string_view key : keys) {
        if (!supplied_.contains(key)) {
            written.emplace_back(key);
        }
    }
    return written;
}

std::string Loosener::refer_to(const Rule& rule, Reading reading) {
    const auto [entry, is_new] = names_.try_emplace({&rule, reading});
    std::string& name = entry->second;
    if (is_new) {
        name = definition_name(rule.pointer) + (reading == Reading::certain ? ".literal" : "");
        while (!names_taken_.insert(name).second) {
            name += '_';
        }
        undefined_.push_back(entry->first);
    }
    return definitions_location_ + name;
}

json::value Loosener::expression() const {
    return keyword_schema("$ref", json::string(definitions_location_ + expression_name));
}

json::object Loosener::take_definitions() {
    json::object definitions;
    definitions[expression_name] = expression_schema();

    for (; !undefined_.empty(); undefined_.pop_front()) {
        const auto [rule, reading] = undefined_.front();
        json::value schema = reading == Reading::possible ? possible(*rule) : certain(*rule);
        definitions[names_.at({rule, reading})] = std::move(schema);
    }
    return definitions;
}

}  // namespace tenon::registry::validator
