#include "tenon/registry/authored_schema.hpp"

#include "schema_cases.hpp"
#include "tenon/support/checks.hpp"

using namespace tenon;
using namespace tenon::test;

BOOST_AUTO_TEST_SUITE(authored_schema_tests)

namespace {

json::value expanded_schema() {
    return with_shared_fields(R"({
        "$id": "https://example.org/route",
        "type": "object",
        "properties": {
            "version": {"const": "test/1"},
            "shell": {"type": "string", "x-tenon": "code"},
            "argv": {"type": "array", "items": {"type": "string"}},
            "count": {"$anchor": "count", "description": "How many.", "type": "integer", "minimum": 1},
            "limit": {"$ref": "#count"},
            "order": {"enum": ["1.10", "linear"]},
            "kind": {"enum": ["line", "bars"], "default": "line"},
            "bins": {"type": "integer"},
            "env": {"propertyNames": {"pattern": "^[A-Z]+$"}},
            "files": {"$ref": "#/$defs/files"}
        },
        "required": ["version", "kind"],
        "additionalProperties": false,
        "oneOf": [{"required": ["argv"]}, {"required": ["shell"]}],
        "if": {"properties": {"kind": {"const": "bars"}}},
        "then": {"required": ["bins"]},
        "else": {"not": {"required": ["bins"]}}})");
}

const std::pair<const char*, bool> written_fields[] = {
    {R"({"argv": ["sleep", 1, true, "${{ axes.a }}"]})", true},
    {R"({"argv": "${{ inputs.argv }}", "count": "${{ 1 }}", "limit": "${{ 2 }}"})", true},
    {R"({"argv": [], "files": {"a": "${{ x }}", "b": [{"name": "${{ y }}", "file": "c"}]}})", true},
    {R"({"argv": [], "order": 1.1})", true},
    {R"({"argv": [], "kind": "${{ x }}"})", true},
    {R"({"argv": [], "kind": "${{ x }}", "bins": 3})", true},
    {R"({"shell": "echo $${{"})", true},
    {R"({"shell": "echo ${{ x }}"})", false},
    {R"({"argv": [], "shell": "true"})", false},
    {R"({"argv": [], "kind": "bars"})", false},
    {R"({"argv": [], "kind": "line", "bins": 3})", false},
    {R"({"argv": [], "limit": 0})", false},
    {R"({"argv": [], "count": "many"})", false},
    {R"({"argv": [], "env": {"${{ x }}": 1}})", false},
    {R"({"argv": [], "cuont": "${{ x }}"})", false},
    {"{}", false},
};

using Documents = std::vector<std::pair<json::value, bool>>;

void check_with_both_validators(const json::value& schema, const Documents& documents) {
    json::array values;
    for (const auto& document : documents) {
        values.push_back(document.first);
    }
    json::array cases;
    cases.push_back(json::array{schema, values});
    const std::vector<bool> python = python_verdicts(cases).front();

    const auto compiled = registry::Schema::compile(schema);
    for (std::size_t index = 0; index < documents.size(); ++index) {
        const auto& [document, valid] = documents[index];
        BOOST_TEST(python[index] == valid, compact_json(document));
        BOOST_TEST(compiled.validate(document).empty() == valid, compact_json(document));
    }
}

}  // namespace

BOOST_AUTO_TEST_CASE(a_standalone_document_may_hold_expressions_and_the_hosts_members) {
    const json::value schema = registry::authored_standalone_schema(
        expanded_schema(), parse_json(R"({"axes": {"type": "object"}})").as_object());

    Documents documents = {{parse_json(R"({"version": "test/1", "argv": [], "axes": {}})"), true},
                           {parse_json(R"({"version": "test/1", "argv": [], "axes": 1})"), false},
                           {parse_json(R"({"version": "${{ x }}", "argv": []})"), false},
                           {parse_json(R"({"argv": []})"), false}};
    for (const auto& [fields, valid] : written_fields) {
        documents.emplace_back(parse_json(fields), valid);
        documents.back().first.as_object()["version"] = "test/1";
    }
    check_with_both_validators(schema, documents);

    BOOST_TEST((schema.at_pointer("/properties/version/const") == "test/1"));
    BOOST_TEST((schema.at_pointer("/properties/count/description") == "How many."));
}

BOOST_AUTO_TEST_CASE(the_with_schema_has_no_version_and_works_inside_another_schema) {
    json::value envelope = parse_json(R"({"$ref": "#/$defs/test~11", "$defs": {}})");
    envelope.at("$defs").as_object()["test/1"] =
        registry::authored_with_schema(expanded_schema(), "#/$defs/test~11");

    Documents documents = {{parse_json(R"({"version": "test/1", "argv": []})"), false}};
    for (const auto& [fields, valid] : written_fields) {
        documents.emplace_back(parse_json(fields), valid);
    }
    check_with_both_validators(envelope, documents);

    BOOST_TEST(!contains(compact_json(envelope), "$id"));
    BOOST_TEST(!contains(compact_json(envelope), "$anchor"));
}

BOOST_AUTO_TEST_SUITE_END()
