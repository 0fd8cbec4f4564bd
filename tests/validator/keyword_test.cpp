#include "schema_cases.hpp"
#include "tenon/support/checks.hpp"

using namespace tenon;
using namespace tenon::test;

BOOST_AUTO_TEST_SUITE(keyword_tests)

namespace {

registry::Schema pattern_schema(const char* pattern) {
    return registry::Schema::compile(json::object{{"pattern", pattern}});
}

}  // namespace

BOOST_AUTO_TEST_CASE(a_schema_that_cannot_be_enforced_whole_is_refused_with_its_place) {
    const std::array<const char*, 3> cases[] = {
        {R"({"properties": {"a": {"minimun": 1}}})",
         "at #/properties/a/minimun: unknown keyword 'minimun'", "did you mean 'minimum'?"},
        {R"({"unit": "mm"})", "unknown keyword 'unit'", "starts with 'x-'"},
        {R"({"type": "strng"})", "at #/type: 'strng' is not known here", "did you mean 'string'?"},
        {R"({"x-tenon": "path"})", "'path' is not known here", "code, file, files"},
        {R"({"items": [{}]})", "at #/items: expected a schema, not a list", ""},
        {R"({"minItems": -1})", "expected a whole number, 0 or more", ""},
        {R"({"multipleOf": 0})", "expected a number above 0", ""},
        {R"({"required": "a"})", "expected a list", ""},
        {R"({"anyOf": []})", "expected at least one schema", ""},
        {R"({"$schema": "http://json-schema.org/draft-07/schema#"})", "2020-12", ""},
        {R"({"$ref": "other.json"})", "'other.json' is in another document", "$defs"},
        {R"({"$ref": "a/."})", "'a/.' is in another document", "$defs"},
        {R"({"$ref": "#/$defs/none"})", "there is no schema at '#/$defs/none'", ""},
        {R"({"$ref": "#"})", "lead back to it without end", ""},
        {R"({"$defs": {"a": {"not": {"$ref": "#/$defs/b"}}, "b": {"anyOf": [{"$ref": "#/$defs/a"}]}}})",
         "lead back to it without end", ""},
        {R"({"$dynamicAnchor": "a", "$dynamicRef": "#a"})", "lead back to it without end", ""},
    };
    for (const auto& [schema, message, hint] : cases) {
        const Fault fault = fault_of([text = schema] { schema_of(text); });
        BOOST_TEST(fault.code == "INVALID_SCHEMA");
        BOOST_TEST(contains(fault.message, message));
        BOOST_TEST(contains(fault.hint, hint));
    }
    BOOST_TEST(schema_of(R"({"x-tenon-category": "readers", "x-unit": 1})").validate(1).empty());
}

BOOST_AUTO_TEST_CASE(numbers_compare_exactly) {
    const std::tuple<const char*, const char*, bool> cases[] = {
        {R"({"maximum": 9007199254740992.0})", "9007199254740993", false},
        {R"({"const": 9007199254740993})", "9007199254740992.0", false},
        {R"({"exclusiveMaximum": 18446744073709551616.0})", "18446744073709551615", true},
        {R"({"minimum": -1})", "18446744073709551615", true},
        {R"({"uniqueItems": true})", "[9007199254740993, 9007199254740992]", true},
        {R"({"uniqueItems": true})", R"([{"a": 0, "b": 1}, {"b": 1.0, "a": -0.0}])", false},
        {R"({"multipleOf": 0.1})", "0.3", true},
        {R"({"multipleOf": 0.1})", "0.30000000000000004", false},
        {R"({"multipleOf": 0.01})", "19.99", true},
        {R"({"multipleOf": 2})", "9007199254740993", false},
        {R"({"multipleOf": 3})", "1e300", false},
        {R"({"multipleOf": 1e-300})", "1e300", true},
        {R"({"multipleOf": 1e300})", "1e-300", false},
    };
    for (const auto& [schema, value, valid] : cases) {
        BOOST_TEST(schema_of(schema).validate(parse_json(value)).empty() == valid, schema << value);
    }
}

BOOST_AUTO_TEST_CASE(patterns_mean_what_they_mean_in_ecmascript) {
    const std::tuple<const char*, std::string, bool> cases[] = {
        {"^a$", "a\n", false},
        {"^b", "a\nb", false},
        {"^.$", "é", true},
        {"^.$", "😀", true},
        {"^.$", "\r", false},
        {"^.$", "\u2028", false},
        {"^.$", std::string(1, '\0'), true},
        {"^[^]$", "\n", true},
        {"[]", "a", false},
        {"^[]*$", "", true},
        {R"(^[^\0]$)", std::string(1, '\0'), false},
        {R"(^[\0-\x1f]$)", "\n", true},
        {"^[^é]$", "è", true},
        {"^[à-ü]{2}$", "éè", true},
        {"^é+$", "éé", true},
        {R"(^\w$)", "é", false},
        {R"(^[\W]$)", "é", true},
        {R"(^\d$)", "٣", false},
        {R"(^\s$)", "\u00a0", true},
        {R"(^[^\S\n]$)", " ", true},
        {R"(^\v$)", "\n", false},
        {R"(\bb)", "éb", true},
        {R"(a\Bb)", "ab", true},
        {R"(^\ud83d\ude00\u{1F600}\x41\cJ$)", "😀😀A\n", true},
        {R"(^\<[[:a]\$\{{$)", "<:${{", true},
        {"^[a-]$", "-", true},
        {"^(?<name>a|)(?:b){1,2}?(?!c)(?<=b)", "bb", true},
    };
    for (const auto& [pattern, text, matches] : cases) {
        BOOST_TEST(pattern_schema(pattern).validate(json::string(text)).empty() == matches,
                   pattern);
    }
}

BOOST_AUTO_TEST_CASE(a_pattern_that_would_take_long_to_compile_is_refused) {
    const std::string pattern(10'000, 'a');
    BOOST_TEST(contains(fault_of([&] { pattern_schema(pattern.c_str()); }).message, "too long"));
}

BOOST_AUTO_TEST_CASE(patterns_that_might_be_answered_wrongly_are_refused) {
    for (const char* pattern :
         {R"(\p{L})", R"((a)\1)", R"(\A)", "(?i)a", "a++", "(?>a)", "(a", "a)", "[b-a]", "[a",
          R"([\d-x])", R"(\ud83d)", R"(\x4)", "(?<=a*)b", "^*"}) {
        BOOST_TEST_CONTEXT(pattern) {
            const Fault fault = fault_of([&] { pattern_schema(pattern); });
            BOOST_TEST(contains(fault.message, "at #/pattern: the pattern cannot be used"));
        }
    }
}

BOOST_AUTO_TEST_CASE(long_text_is_matched_or_refused_and_never_overflows_the_stack) {
    const json::value text = json::string(1'000'000, 'a');
    BOOST_TEST(pattern_schema("^[a-z]+$").validate(text).empty());

    BOOST_TEST(pattern_schema("^(a|b)*$").validate(text).empty());

    const auto endless = schema_of(R"({"items": {"pattern": "^(a+)+b"}})");
    BOOST_TEST(contains(lines_of(endless.validate(json::array(1, json::string(60, 'a')))),
                        "LIMIT_EXCEEDED /0: text of 60 characters takes too many steps"));
}

BOOST_AUTO_TEST_CASE(a_recursive_schema_follows_the_deepest_document_and_refuses_endless_defaults) {
    const std::string nested = std::string(nesting_limit, '[') + std::string(nesting_limit, ']');
    json::value deep = parse_json(nested);
    const auto lists = schema_of(R"({"anyOf": [{"type": "array", "items": {"$ref": "#"}}]})");
    BOOST_TEST(lines_of(lists.conform(deep).violations) == "");

    json::value empty = json::object();
    const auto endless = schema_of(R"({"properties": {"next": {"$ref": "#", "default": {}}}})");
    BOOST_TEST(contains(lines_of(endless.conform(empty).violations), "nested too deeply"));
}

BOOST_AUTO_TEST_CASE(a_repeat_is_found_among_very_many_items) {
    json::array items;
    for (int number = 0; number < 200'000; ++number) {
        items.emplace_back(number);
    }
    items.emplace_back(7.0);

    BOOST_TEST(lines_of(schema_of(R"({"uniqueItems": true})").validate(items)) ==
               "INVALID_VALUE /200000: the value holds 7 twice (remove item 8 or item 200001)");
}

BOOST_AUTO_TEST_SUITE_END()
