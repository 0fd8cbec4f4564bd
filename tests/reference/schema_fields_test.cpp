#include "tenon/host/schema_fields.hpp"

#include <fmt/format.h>

#include "tenon/support/checks.hpp"

using namespace tenon;

BOOST_AUTO_TEST_SUITE(schema_fields_tests)

BOOST_AUTO_TEST_CASE(nested_fields_follow_their_parent_and_a_ring_ends) {
    const json::value schema = parse_json(R"({
        "properties": {
            "version": {"const": "mine/1"},
            "model": {"x-tenon": "file", "properties": {"path": {}}},
            "steps": {"type": "array", "items": {"$ref": "#/$defs/step"}},
            "views": {"type": "object", "additionalProperties": {
                "description": "A view.",
                "anyOf": [{"const": "none"},
                          {"type": "object", "properties": {"zoom": {"exclusiveMinimum": 0}}}]}}},
        "required": ["model"],
        "$defs": {"step": {
            "type": "object",
            "properties": {"count": {"type": "integer", "minimum": 1, "maximum": 9},
                           "next": {"$ref": "#/$defs/step"}},
            "required": ["count"]}}})");

    std::string lines;
    for (const host::FieldInfo& field : host::schema_fields(schema)) {
        lines += fmt::format("{}{}: {} [{}] [{}]\n", field.name, field.required ? "!" : "",
                             field.type, field.entries, field.range);
    }

    BOOST_TEST(lines == R"(model!: file [] []
steps: list [map] []
steps[].count!: integer [] [1 to 9]
steps[].next: map [] []
views: map [none | map] []
views.<name>: none | map [] []
views.<name>.zoom: anything [] [above 0]
)");
}

BOOST_AUTO_TEST_SUITE_END()
