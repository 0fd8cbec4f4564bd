#include <fmt/format.h>

#include "store_scratch.hpp"

using namespace tenon;
using namespace tenon::test;

BOOST_FIXTURE_TEST_SUITE(standalone_tests, StoreScratch)

namespace {

/// Each schema position, as members with a hole for the subschema, and the pointer to it.
std::vector<std::pair<std::string, std::string>> schema_positions() {
    std::vector<std::pair<std::string, std::string>> positions;
    for (const std::string keyword :
         {"$defs", "definitions", "patternProperties", "dependentSchemas", "dependencies"}) {
        positions.emplace_back('"' + keyword + R"(": {{"a/b": {}}})", '/' + keyword + "/a~1b");
    }
    for (const std::string keyword : {"allOf", "anyOf", "oneOf", "prefixItems", "items"}) {
        positions.emplace_back('"' + keyword + R"(": [true, {}])", '/' + keyword + "/1");
    }
    for (const std::string keyword :
         {"items", "additionalItems", "unevaluatedItems", "contains", "additionalProperties",
          "unevaluatedProperties", "propertyNames", "not", "if", "then", "else"}) {
        positions.emplace_back('"' + keyword + R"(": {})", '/' + keyword);
    }
    for (const std::string name : {"x", "default", "const", "enum", "examples", "properties"}) {
        positions.emplace_back(R"("not": {{"properties": {{")" + name + R"(": {}}}}})",
                               "/not/properties/" + name);
    }
    return positions;
}

}  // namespace

BOOST_AUTO_TEST_CASE(each_kind_of_reference_must_be_internal_in_each_schema_position) {
    for (const auto& position : schema_positions()) {
        for (const char* keyword : {"$ref", "$dynamicRef", "$recursiveRef"}) {
            const auto share_with = [&](const char* target) {
                const std::string subschema = fmt::format(R"({{"{}": "{}"}})", keyword, target);
                store::share(path("outputs"),
                             {demo_capture(fmt::format(fmt::runtime(position.first), subschema))});
            };

            BOOST_TEST(is_invalid(fmt::format(R"({}/{} is "x.json#/a")", position.second, keyword),
                                  [&] { share_with("x.json#/a"); }));
            BOOST_CHECK_NO_THROW(share_with("#/a"));
        }
    }
}

BOOST_AUTO_TEST_CASE(a_reference_that_is_empty_or_not_text_is_refused) {
    for (const char* members :
         {R"("$ref": "")", R"("$ref": 1)", R"("$ref": {})", R"("$ref": " #")"}) {
        BOOST_TEST(is_invalid("not standalone", [&] { capture("outputs/a", members); }));
    }
}

BOOST_AUTO_TEST_CASE(the_same_key_in_data_or_as_a_property_name_stays_data) {
    for (const char* members :
         {R"("default": {"$ref": "x.json"})", R"("const": {"items": {"$ref": "x.json"}})",
          R"("enum": [{"$ref": "x.json"}])", R"("examples": [{"$ref": 1, "properties": 2}])",
          R"("x-note": {"$ref": "x.json"})",
          R"("not": {"properties": {"$ref": {"type": "string"}}})", R"("$defs": {"$ref": true})",
          R"("dependencies": {"$ref": ["x.json"]})"}) {
        capture("outputs/a", members);
        BOOST_TEST(schema_of("outputs/a") == canonical_json(demo_capture(members).schema));
        remove("outputs/a");
    }
}

BOOST_AUTO_TEST_CASE(subschemas_in_the_wrong_shape_cannot_hide_a_reference) {
    BOOST_TEST(is_invalid("must have a map at /$defs, not a list",
                          [&] { capture("outputs/a", R"("$defs": [{"$ref": "x.json"}])"); }));
    BOOST_TEST(is_invalid("must have a list at /not/allOf, not a map", [&] {
        capture("outputs/a", R"("not": {"allOf": {"$ref": "x.json"}})");
    }));
}

BOOST_AUTO_TEST_SUITE_END()
