#include <map>

#include <fmt/format.h>

#include "schema_cases.hpp"
#include "tenon/support/checks.hpp"

using namespace tenon;
using namespace tenon::test;

BOOST_AUTO_TEST_SUITE(conform_tests)

namespace {

using Row = std::array<const char*, 3>;

registry::Schema field_schema(std::string_view field) {
    return registry::Schema::compile(
        with_shared_fields(fmt::format(R"({{"properties": {{"f": {}}}}})", field)));
}

json::value field_value(std::string_view text) {
    return with_placeholders(fmt::format(R"({{"f": {}}})", text));
}

/// Each row is the schema of a field, what is written there, and what becomes of it.
void check_conformed(std::initializer_list<Row> rows,
                     const registry::ConformOptions& options = {}) {
    for (const auto& [field, written, expected] : rows) {
        json::value value = field_value(written);
        BOOST_TEST(lines_of(field_schema(field).conform(value, options).violations) == "");
        BOOST_TEST(compact_json(value) == compact_json(field_value(expected)));
    }
}

std::string marks_of(const char* field, const char* written) {
    constexpr const char* names[] = {"file", "files", "code"};

    json::value value = field_value(written);
    std::string marks;
    for (const registry::MarkedField& marked : field_schema(field).conform(value).marked) {
        marks += fmt::format("{}={};", marked.pointer, names[static_cast<int>(marked.mark)]);
    }
    return marks;
}

}  // namespace

BOOST_AUTO_TEST_CASE(plain_scalars_become_text_only_where_nothing_else_will_do) {
    check_conformed({
        {R"({"type": "string"})", "1e3", R"("1000")"},
        {R"({"items": {"type": "string"}})", "[true, 0.5]", R"(["true", "0.5"])"},
        {R"({"additionalProperties": {"type": ["string", "integer"]}})", R"({"a": 1, "b": 1.5})",
         R"({"a": 1, "b": "1.5"})"},
        {R"({"$ref": "#/$defs/file"})", "12", R"("12")"},
        {R"({"enum": ["1", 2]})", "1", R"("1")"},
        {R"({"enum": ["2", 2]})", "2", "2"},
        {R"({"const": "true"})", "true", R"("true")"},
        {R"({"anyOf": [{"type": "string"}, {"type": "number"}]})", "1", "1"},
        {R"({"oneOf": [{"type": "array"}, {"type": "string"}]})", "1", R"("1")"},
        {R"({"anyOf": [{"type": "string"}, {"type": "array", "items": {"type": "string"}}]})",
         "[1]", R"(["1"])"},
        {R"({"if": {"required": ["a"]}, "then": {"properties": {"a": {"type": "string"}}}})",
         R"({"a": 1})", R"({"a": "1"})"},
        {"{}", "1", "1"},
    });
}

BOOST_AUTO_TEST_CASE(text_keeps_the_spelling_that_the_user_typed) {
    const std::map<std::string_view, std::string> typed = {{"/f/0", "1.10"}, {"/f/1", "~"}};
    const auto spelling = [&](std::string_view pointer) {
        return typed.contains(pointer) ? std::optional(typed.at(pointer)) : std::nullopt;
    };
    check_conformed(
        {{R"({"items": {"type": "string"}})", "[1.1, null, 2.50]", R"(["1.10", "~", "2.5"])"},
         {R"({"items": {"enum": ["1.1", "1.10"]}})", "[1.1]", R"(["1.10"])"},
         {R"({"items": {"type": ["string", "null"]}})", R"(["a", null])", R"(["a", null])"}},
        {.spelling = spelling});

    json::value empty = field_value("null");
    BOOST_TEST(lines_of(field_schema(R"({"type": "string"})").conform(empty).violations) ==
               "WRONG_TYPE /f: 'f' must be text, not nothing (give text)");
}

BOOST_AUTO_TEST_CASE(defaults_come_from_the_rules_that_apply) {
    const char* tagged = R"({"oneOf": [
        {"properties": {"kind": {"const": "a"}, "n": {"default": 1}}},
        {"properties": {"kind": {"const": "b"}, "n": {"default": 2.0}}}]})";
    check_conformed({
        {R"({"properties": {"a": {"default": {}, "properties": {"b": {"default": 1}}}}})", "{}",
         R"({"a": {"b": 1}})"},
        {R"({"properties": {"a": {"default": 1}}, "required": ["a"]})", R"({"a": null})",
         R"({"a": null})"},
        {R"({"properties": {"a": {"default": 1}}, "if": {"required": ["a"]},
             "then": {"properties": {"b": {"default": 2}}}})",
         "{}", R"({"a": 1, "b": 2})"},
        {tagged, R"({"kind": "b"})", R"({"kind": "b", "n": 2})"},
        {tagged, R"({"kind": "?"})", R"({"kind": "?"})"},
    });
    check_conformed({{R"({"properties": {"a": {"default": 1}}})", "{}", "{}"}},
                    {.fill_defaults = false});
}

BOOST_AUTO_TEST_CASE(a_placeholder_breaks_no_rule_and_hides_no_other_fault) {
    const std::tuple<const char*, const char*, bool> cases[] = {
        {R"({"type": "integer", "minimum": 5, "not": {"type": "string"}})", R"("?")", true},
        {R"({"oneOf": [{"type": "string"}, {"minLength": 0}]})", R"("?")", true},
        {R"({"const": [1, 2]})", R"([1, "?"])", true},
        {R"({"const": [1, 2]})", R"([2, "?"])", false},
        {R"({"uniqueItems": true})", R"(["?", "?"])", true},
        {R"({"uniqueItems": true})", R"([1, "?", 1])", false},
        {R"({"contains": {"const": 1}, "maxContains": 1})", R"(["?", "?"])", true},
        {R"({"additionalProperties": false})", R"({"a": "?"})", false},
        {R"({"if": {"items": {"const": 1}}, "then": false})", R"(["?"])", true},
        {R"({"if": {"items": {"const": 1}}, "then": false, "else": {"minItems": 2}})", R"(["?"])",
         false},
        {R"({"type": "string", "maxLength": 1, "pattern": "^x$"})", R"("@")", true},
        {R"({"not": {"pattern": " "}})", R"("@")", true},
        {R"({"enum": ["a"]})", R"("@")", false},
    };
    for (const auto& [field, written, valid] : cases) {
        json::value value = field_value(written);
        BOOST_TEST(field_schema(field).conform(value).violations.empty() == valid,
                   field << written);
    }
}

BOOST_AUTO_TEST_CASE(marks_come_once_from_the_branches_that_hold) {
    const char* list_or_file = R"({"anyOf": [{"type": "array"}, {"$ref": "#/$defs/file"}]})";
    const Row cases[] = {
        {R"({"$ref": "#/$defs/file", "x-tenon": "file"})", R"("a")", "/f=file;"},
        {R"({"$ref": "#/$defs/file"})", R"("?")", "/f=file;"},
        {R"({"$ref": "#/$defs/file"})", "[]", ""},
        {R"({"$ref": "#/$defs/files"})", R"({"a": "?"})", "/f=files;"},
        {R"({"items": {"x-tenon": "code"}})", R"(["a", "?"])", "/f/0=code;/f/1=code;"},
        {R"({"not": {"x-tenon": "code", "type": "array"}})", R"("?")", ""},
        {R"({"anyOf": [{"type": "null"}, {"x-tenon": "code"}]})", R"("?")", "/f=code;"},
        {list_or_file, R"("@")", "/f=file;"},
        {list_or_file, "[]", ""},
        {list_or_file, R"("?")", ""},
    };
    for (const auto& [field, written, marks] : cases) {
        BOOST_TEST(marks_of(field, written) == marks);
    }
}

BOOST_AUTO_TEST_CASE(stand_ins_meet_the_schema_and_never_stand_for_a_choice_or_a_file) {
    const Row cases[] = {
        {R"({"items": {"type": "string"}})", R"(["?", "a", "?"])", R"(["value1","a","value2"])"},
        {R"({"type": ["string", "number"]})", R"("?")", "1"},
        {R"({"type": "integer", "exclusiveMinimum": 10, "multipleOf": 4})", R"("?")", "12"},
        {R"({"type": "number", "exclusiveMinimum": 0, "exclusiveMaximum": 1})", R"("?")", "0.5"},
        {R"({"type": "string", "pattern": "^[A-Z]+$", "minLength": 2})", R"("?")", R"("AA")"},
        {R"({"type": "string", "pattern": "^\\dx\\d$", "examples": ["2x2"]})", R"("?")",
         R"("2x2")"},
        {R"({"type": "array", "minItems": 2, "items": {"type": "number"}})", R"("?")", "[1,1]"},
        {R"({"anyOf": [{"$ref": "#/$defs/file"}, {"type": "array"}]})", R"("?")", "[]"},
        {R"({"type": "string", "pattern": "^\\dx\\d$"})", R"("?")", "none"},
        {R"({"enum": [1, "a"], "default": 1})", R"("?")", "none"},
        {R"({"type": "boolean"})", R"("?")", "none"},
        {R"({"type": "object"})", R"("?")", "none"},
        {R"({"$ref": "#/$defs/file"})", R"("?")", "none"},
        {R"({"$ref": "#/$defs/files"})", R"({"a": "?"})", "none"},
    };
    for (const auto& [field, written, expected] : cases) {
        json::value value = field_value(written);
        const bool filled = field_schema(field).fill_stand_ins(value);
        BOOST_TEST((filled ? compact_json(value.at("f")) : "none") == expected);
    }
}

BOOST_AUTO_TEST_SUITE_END()
