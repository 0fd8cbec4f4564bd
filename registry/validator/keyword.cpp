#include "tenon/registry/validator/keyword.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "tenon/registry/validator/comparison.hpp"
#include "tenon/sdk/fault.hpp"

namespace tenon::registry::validator {
namespace {

constexpr std::string_view draft_2020_12 = "https://json-schema.org/draft/2020-12/schema";

template <class Meaning>
using Vocabulary = std::map<std::string_view, Meaning>;

template <class Meaning>
std::vector<std::string> words_of(const Vocabulary<Meaning>& vocabulary) {
    std::vector<std::string> words;
    words.reserve(vocabulary.size());
    for (const auto& entry : vocabulary) {
        words.emplace_back(entry.first);
    }
    return words;
}

/// The value of a keyword. Each accessor refuses the schema if it has another form.
struct Argument {
    const json::value& value;
    std::string pointer;
    const CompileSubschema& compile;

    void expect(bool holds, std::string_view form) const {
        if (!holds) {
            refuse_schema(pointer, fmt::format("expected {}", form));
        }
    }

    Argument below(std::string_view step, const json::value& inner) const {
        return {inner, pointer + pointer_step(step), compile};
    }

    std::string_view text() const {
        expect(value.is_string(), "text");
        return value.get_string();
    }

    bool flag() const {
        expect(value.is_bool(), "true or false");
        return value.get_bool();
    }

    const json::array& list() const {
        expect(value.is_array(), "a list");
        return value.get_array();
    }

    const json::object& map() const {
        expect(value.is_object(), "a map");
        return value.get_object();
    }

    const json::value* number() const {
        expect(value.is_number(), "a number");
        return &value;
    }

    const json::value* positive_number() const {
        expect(value.is_number() && exact_number(value) > 0, "a number above 0");
        return &value;
    }

    std::uint64_t count() const {
        expect(type_of(value) == integer_type && exact_number(value) >= 0,
               "a whole number, 0 or more");
        constexpr long double largest = std::numeric_limits<std::uint64_t>::max();
        return static_cast<std::uint64_t>(std::min(exact_number(value), largest));
    }

    Keys keys() const {
        Keys names;
        for (const json::value& item : list()) {
            expect(item.is_string(), "a list of names");
            names.emplace_back(item.get_string());
        }
        expect(std::set(names.begin(), names.end()).size() == names.size(), "each name once");
        return names;
    }

    template <class Meaning>
    Meaning look_up(std::string_view word, const Vocabulary<Meaning>& vocabulary) const {
        const auto found = vocabulary.find(word);
        if (found == vocabulary.end()) {
            refuse_schema(pointer, fmt::format("'{}' is not known here", word),
                          choices_hint(word, words_of(vocabulary)));
        }
        return found->second;
    }

    Pattern pattern(std::string_view expression) const {
        try {
            return Pattern(expression);
        } catch (const Error& error) {
            refuse_schema(pointer, error.fault().message, error.fault().hint);
        }
    }

    const Rule* rule() const { return compile(value, pointer); }

    Rules rules() const {
        expect(!list().empty(), "at least one schema");
        Rules compiled;
        for (const json::value& item : list()) {
            compiled.push_back(below(std::to_string(compiled.size()), item).rule());
        }
        return compiled;
    }

    std::vector<NamedRule> named_rules() const {
        std::vector<NamedRule> compiled;
        for (const json::key_value_pair& member : map()) {
            compiled.push_back({member.key(), below(member.key(), member.value()).rule()});
        }
        return compiled;
    }
};

void read_dialect(Rule& /*rule*/, const Argument& argument) {
    std::string_view dialect = argument.text();
    if (dialect.ends_with('#')) {
        dialect.remove_suffix(1);
    }
    argument.expect(dialect == draft_2020_12, draft_2020_12);
}

void read_type(Rule& rule, const Argument& argument) {
    static const Vocabulary<TypeSet> types = {{"null", null_type},       {"boolean", boolean_type},
                                              {"integer", integer_type}, {"number", number_type},
                                              {"string", string_type},   {"array", array_type},
                                              {"object", object_type}};

    const Keys names = argument.value.is_array() ? argument.keys() : Keys{argument.text()};
    argument.expect(!names.empty(), "at least one type");

    rule.types = 0;
    for (const std::string_view name : names) {
        rule.types |= argument.look_up(name, types);
    }
}

void read_mark(Rule& rule, const Argument& argument) {
    static const Vocabulary<FieldMark> marks = {
        {"file", FieldMark::file}, {"files", FieldMark::files}, {"code", FieldMark::code}};
    rule.mark = argument.look_up(argument.text(), marks);
}

void read_enum(Rule& rule, const Argument& argument) {
    Choices& choices = rule.choices.emplace_back();
    for (const json::value& choice : argument.list()) {
        choices.push_back(&choice);
    }
}

void read_properties(Rule& rule, const Argument& argument) {
    rule.properties = argument.named_rules();
    for (const NamedRule& property : rule.properties) {
        rule.property_index.emplace(property.name, property.rule);
    }
}

void read_pattern_properties(Rule& rule, const Argument& argument) {
    for (const NamedRule& property : argument.named_rules()) {
        rule.pattern_properties.push_back({argument.pattern(property.name), property.rule});
    }
}

void read_dependent_required(Rule& rule, const Argument& argument) {
    for (const json::key_value_pair& member : argument.map()) {
        const Argument needs = argument.below(member.key(), member.value());
        rule.dependent_required.push_back({member.key(), needs.keys()});
    }
}

void read_constant(Rule& rule, const Argument& argument) {
    rule.choices.push_back({&argument.value});
}

void read_default(Rule& rule, const Argument& argument) {
    rule.default_value = &argument.value;
}

void read_pattern(Rule& rule, const Argument& argument) {
    rule.pattern = argument.pattern(argument.text());
}

template <auto field, auto form>
void store(Rule& rule, const Argument& argument) {
    rule.*field = (argument.*form)();
}

template <CountRange Rule::* range, std::uint64_t CountRange::* bound>
void store_bound(Rule& rule, const Argument& argument) {
    (rule.*range).*bound = argument.count();
}

template <auto form>
void check_form(Rule& /*rule*/, const Argument& argument) {
    (argument.*form)();
}

using KeywordReader = void (*)(Rule&, const Argument&);

const Vocabulary<KeywordReader>& keyword_readers() {
    static const Vocabulary<KeywordReader> readers = {
        {"$schema", read_dialect},
        {"$id", check_form<&Argument::text>},
        {"$anchor", check_form<&Argument::text>},
        {"$dynamicAnchor", check_form<&Argument::text>},
        {"$ref", check_form<&Argument::text>},
        {"$dynamicRef", check_form<&Argument::text>},
        {"$defs", check_form<&Argument::named_rules>},
        {"definitions", check_form<&Argument::named_rules>},

        {"$comment", check_form<&Argument::text>},
        {"title", check_form<&Argument::text>},
        {"description", store<&Rule::description, &Argument::text>},
        {"default", read_default},
        {"examples", check_form<&Argument::list>},
        {"deprecated", check_form<&Argument::flag>},
        {"readOnly", check_form<&Argument::flag>},
        {"writeOnly", check_form<&Argument::flag>},
        {"format", check_form<&Argument::text>},
        {"contentEncoding", check_form<&Argument::text>},
        {"contentMediaType", check_form<&Argument::text>},
        {"contentSchema", check_form<&Argument::rule>},
        {"x-tenon", read_mark},

        {"type", read_type},
        {"enum", read_enum},
        {"const", read_constant},

        {"minimum", store<&Rule::minimum, &Argument::number>},
        {"maximum", store<&Rule::maximum, &Argument::number>},
        {"exclusiveMinimum", store<&Rule::exclusive_minimum, &Argument::number>},
        {"exclusiveMaximum", store<&Rule::exclusive_maximum, &Argument::number>},
        {"multipleOf", store<&Rule::multiple_of, &Argument::positive_number>},

        {"minLength", store_bound<&Rule::length, &CountRange::least>},
        {"maxLength", store_bound<&Rule::length, &CountRange::most>},
        {"pattern", read_pattern},

        {"minItems", store_bound<&Rule::item_count, &CountRange::least>},
        {"maxItems", store_bound<&Rule::item_count, &CountRange::most>},
        {"uniqueItems", store<&Rule::unique_items, &Argument::flag>},
        {"prefixItems", store<&Rule::prefix_items, &Argument::rules>},
        {"items", store<&Rule::items, &Argument::rule>},
        {"contains", store<&Rule::contains, &Argument::rule>},
        {"minContains", store_bound<&Rule::contains_count, &CountRange::least>},
        {"maxContains", store_bound<&Rule::contains_count, &CountRange::most>},
        {"unevaluatedItems", store<&Rule::unevaluated_items, &Argument::rule>},

        {"minProperties", store_bound<&Rule::member_count, &CountRange::least>},
        {"maxProperties", store_bound<&Rule::member_count, &CountRange::most>},
        {"required", store<&Rule::required, &Argument::keys>},
        {"dependentRequired", read_dependent_required},
        {"properties", read_properties},
        {"patternProperties", read_pattern_properties},
        {"additionalProperties", store<&Rule::additional_properties, &Argument::rule>},
        {"propertyNames", store<&Rule::property_names, &Argument::rule>},
        {"unevaluatedProperties", store<&Rule::unevaluated_properties, &Argument::rule>},

        {"allOf", store<&Rule::all_of, &Argument::rules>},
        {"anyOf", store<&Rule::any_of, &Argument::rules>},
        {"oneOf", store<&Rule::one_of, &Argument::rules>},
        {"not", store<&Rule::negated, &Argument::rule>},
        {"if", store<&Rule::condition, &Argument::rule>},
        {"then", store<&Rule::then_rule, &Argument::rule>},
        {"else", store<&Rule::else_rule, &Argument::rule>},
        {"dependentSchemas", store<&Rule::dependent_schemas, &Argument::named_rules>},
    };
    return readers;
}

}  // namespace

void read_keyword(Rule& rule, std::string_view name, const json::value& value,
                  const CompileSubschema& compile) {
    const Argument argument{value, rule.pointer + pointer_step(name), compile};

    const auto reader = keyword_readers().find(name);
    if (reader != keyword_readers().end()) {
        reader->second(rule, argument);
    } else if (!name.starts_with("x-")) {
        const std::string near_miss = near_miss_hint(name, words_of(keyword_readers()));
        refuse_schema(argument.pointer, fmt::format("unknown keyword '{}'", name),
                      near_miss.empty() ? "an annotation of your own starts with 'x-'" : near_miss);
    }
}

}  // namespace tenon::registry::validator
