#include "schema_cases.hpp"
#include "tenon/support/checks.hpp"

using namespace tenon;
using namespace tenon::test;

BOOST_AUTO_TEST_SUITE(violation_tests)

namespace {

using Messages = std::initializer_list<std::pair<const char*, const char*>>;

void check_messages(std::string_view schema_text, Messages cases) {
    const auto schema = registry::Schema::compile(with_shared_fields(schema_text));
    for (const auto& [text, expected] : cases) {
        json::value value = with_placeholders(text);
        BOOST_TEST(lines_of(schema.conform(value).violations) == expected);
    }
}

}  // namespace

BOOST_AUTO_TEST_CASE(a_misspelt_key_is_one_fault_with_its_near_miss) {
    check_messages(
        R"({"properties": {"netlist": {"description": "The circuit."}, "count": {}},
            "required": ["netlist"], "additionalProperties": false})",
        {{R"({"netlst": 1})",
          "UNKNOWN_KEY /netlst#: unknown key 'netlst' (did you mean 'netlist'?)"},
         {R"({"a/b\n": 1})",
          "UNKNOWN_KEY /a~1b\n#: unknown key 'a/b\\n' (the keys here are netlist, count)\n"
          "MISSING_KEY : missing key 'netlist' (The circuit.)"}});
    check_messages(
        R"({"allOf": [{"properties": {"size": {}}}], "unevaluatedProperties": false})",
        {{R"({"sise": 1})", "UNKNOWN_KEY /sise#: unknown key 'sise' (did you mean 'size'?)"}});
}

BOOST_AUTO_TEST_CASE(a_wrong_type_says_what_was_found) {
    check_messages(
        R"({"properties": {"count": {"type": "integer"}, "list": {"items": {"type": "number"}},
                           "model": {"$ref": "#/$defs/file", "description": "The model."}}})",
        {{R"({"count": "abc"})",
          "WRONG_TYPE /count: 'count' must be a whole number, not text (\"abc\") (give a whole "
          "number)"},
         {R"({"count": "007"})",
          "WRONG_TYPE /count: 'count' must be a whole number, not text (\"007\") (write the number "
          "without quotes or leading zeros)"},
         {R"({"count": 1.5})",
          "WRONG_TYPE /count: 'count' must be a whole number, not a number (1.5) (give a whole "
          "number)"},
         {R"({"list": [1, "@"]})",
          "WRONG_TYPE /list/1: item 2 of 'list' must be a number, not a file (give a number)"},
         {R"({"model": []})",
          "WRONG_TYPE /model: 'model' must be text or a map, not a list (The model.)"}});
}

BOOST_AUTO_TEST_CASE(a_broken_bound_names_the_bound) {
    check_messages(
        R"({"properties": {"n": {"minimum": 1, "exclusiveMaximum": 10, "multipleOf": 0.5},
                           "s": {"minLength": 1, "maxLength": 2, "pattern": "^[aé]"},
                           "l": {"minItems": 2, "uniqueItems": true},
                           "k": {"enum": ["line", "scatter"]},
                           "m": {"propertyNames": {"pattern": "^[A-Z]+$"}}},
            "dependentRequired": {"to": ["from"]}, "not": {"required": ["a", "b"]}})",
        {{R"({"n": 0})",
          "INVALID_VALUE /n: 'n' must be at least 1, not 0 (give a number that is at least 1)"},
         {R"({"n": 10})",
          "INVALID_VALUE /n: 'n' must be below 10, not 10 (give a number that is below 10)"},
         {R"({"s": ""})", "INVALID_VALUE /s: 's' must not be empty (give at least 1 character)"},
         {R"({"s": "ééé"})",
          "INVALID_VALUE /s: 's' must have at most 2 characters, not 3 (give at most 2 "
          "characters)"},
         {R"({"s": "b"})",
          "INVALID_VALUE /s: 's' must match ^[aé], not 'b' (write it to match that regular "
          "expression)"},
         {R"({"l": ["@", 2, "@"]})",
          "INVALID_VALUE /l/2: 'l' holds a file twice (remove item 1 or item 3)"},
         {R"({"k": "scater"})",
          "INVALID_VALUE /k: 'k' must be one of 'line', 'scatter', not 'scater' (did you mean "
          "'scatter'?)"},
         {R"({"m": {"a": 1}})",
          "INVALID_VALUE /m/a#: the key 'a' must match ^[A-Z]+$ (write it to match that regular "
          "expression)"},
         {R"({"to": 1})", "MISSING_KEY : missing key 'from', which 'to' needs (add 'from')"},
         {R"({"a": 1, "b": 2})",
          "INVALID_VALUE /b#: 'a' and 'b' cannot be given together (remove one of them)"}});
}

BOOST_AUTO_TEST_CASE(alternative_keys_are_named_together) {
    check_messages(
        R"({"properties": {"argv": {}, "shell": {}}, "additionalProperties": false,
            "oneOf": [{"required": ["argv"]}, {"required": ["shell"]}]})",
        {{"{}", "MISSING_KEY : give exactly one of 'argv', 'shell' (add one of them)"},
         {R"({"argv": 1, "shell": 2})",
          "INVALID_VALUE /shell#: give exactly one of 'argv', 'shell' (keep one of them and remove "
          "the rest)"},
         {R"({"shel": 1})", "UNKNOWN_KEY /shel#: unknown key 'shel' (did you mean 'shell'?)"}});
    check_messages(R"({"anyOf": [{"required": ["a"]}, {"required": ["b"]}]})",
                   {{"{}", "MISSING_KEY : give at least one of 'a', 'b' (add one of them)"}});
}

BOOST_AUTO_TEST_CASE(the_type_of_a_value_tells_which_branch_was_meant) {
    check_messages(
        R"({"anyOf": [{"const": "auto"}, {"type": "integer", "minimum": 1},
                      {"type": "array", "items": {"type": "string"}, "minItems": 3}]})",
        {{"0",
          "INVALID_VALUE : the value must be at least 1, not 0 (give a number that is at least 1)"},
         {"[1, 2]",
          "INVALID_VALUE : the value must have at least 3 items, not 2 (give at least 3 items)"},
         {R"("atuo")",
          "INVALID_VALUE : the value must be a whole number, a list or 'auto', not 'atuo' (did you "
          "mean 'auto'?)"}});
}

BOOST_AUTO_TEST_CASE(a_tag_or_the_keys_of_a_map_tell_which_branch_was_meant) {
    check_messages(
        R"({"oneOf": [
            {"properties": {"kind": {"const": "box"}, "size": {"type": "number"}},
             "required": ["kind", "size"], "additionalProperties": false},
            {"properties": {"kind": {"const": "ball"}, "radius": {"type": "number"}},
             "required": ["kind", "radius"], "additionalProperties": false}]})",
        {{R"({"kind": "ball", "size": 1})",
          "UNKNOWN_KEY /size#: unknown key 'size' (the keys here are kind, radius)\n"
          "MISSING_KEY : missing key 'radius' (add 'radius')"},
         {R"({"kind": "bal", "radius": 1})",
          "INVALID_VALUE /kind: 'kind' must be one of 'box', 'ball', not 'bal' (did you mean "
          "'ball'?)"},
         {R"({"knd": "ball", "radius": 1})",
          "UNKNOWN_KEY /knd#: unknown key 'knd' (did you mean 'kind'?)"}});
    check_messages(
        R"({"oneOf": [
            {"properties": {"from": {}, "to": {}}, "required": ["from", "to"],
             "additionalProperties": false},
            {"properties": {"glob": {"type": "string"}}, "required": ["glob"],
             "additionalProperties": false}]})",
        {{R"({"glob": []})", "WRONG_TYPE /glob: 'glob' must be text, not a list (give text)"},
         {R"({"glb": "*"})", "UNKNOWN_KEY /glb#: unknown key 'glb' (did you mean 'glob'?)"},
         {R"({"from": 1})", "MISSING_KEY : missing key 'to' (add 'to')"}});
}

BOOST_AUTO_TEST_CASE(one_pass_reports_every_violation_once) {
    check_messages(
        R"({"allOf": [{"required": ["a"]}, {"required": ["a"]}], "properties": {"b": false}})",
        {{R"({"b": 1})",
          "INVALID_VALUE /b: 'b' is not allowed here (remove it)\n"
          "MISSING_KEY : missing key 'a' (add 'a')"}});
}

BOOST_AUTO_TEST_SUITE_END()
