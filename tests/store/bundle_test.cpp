#include "tenon/store/bundle.hpp"

#include "store_scratch.hpp"
#include "tenon/sdk/directory.hpp"
#include "tenon/support/process.hpp"

using namespace tenon;
using namespace tenon::test;

BOOST_FIXTURE_TEST_SUITE(bundle_tests, StoreScratch)

namespace {

constexpr const char* categorised = R"("$schema": "https://json-schema.org/draft/2020-12/schema",
    "$id": "urn:demo",
    "additionalProperties": {"anyOf": [{"$ref": "#/$defs/reader"}, {"$ref": "#/$defs/a~1b%20c"}]},
    "$defs": {
        "name": {"$anchor": "name", "type": "string", "default": {"$ref": "#/$defs/reader"}},
        "reader": {"x-tenon-category": "readers", "type": "object", "required": ["file"],
                   "properties": {"file": {"$ref": "#/$defs/name"}, "next": {"$ref": "#/$defs/reader"},
                                  "inner": {"$ref": "#"}}},
        "a/b c": {"x-tenon-category": "writers", "type": "array",
                  "prefixItems": [{"$ref": "#name"}, {"$ref": "#/properties/version"}],
                  "items": {"$ref": "#/$defs/reader/properties/file"}}})";

constexpr const char* python_validating = R"(
import json, pathlib, sys, jsonschema
members = {file.as_uri(): json.loads(file.read_text()) for file in pathlib.Path.cwd().glob('*.schema.json')}
entry = (pathlib.Path.cwd() / 'demo.schema.json').as_uri()
resolver = jsonschema.RefResolver(entry, members[entry], store=members)
validator = jsonschema.Draft202012Validator(members[entry], resolver=resolver)
print(*(validator.is_valid(json.loads(text)) for text in sys.argv[1:]))
)";

boost::test_tools::assertion_result is_bad_bundle(std::string_view part,
                                                  const std::function<void()>& action) {
    return fails_with("INVALID_SCHEMA_BUNDLE", part, action);
}

/// Changes a member and its entry in the manifest alike.
void forge_member(const StoreScratch& scratch, const std::string& name, std::string_view bytes) {
    scratch.write("bundle/" + name, bytes);
    scratch.edit("bundle/bundle.json", [&](json::object& manifest) {
        manifest["files"].as_object()[name] = {{"sha256", Digest::of(bytes).hex()},
                                               {"bytes", bytes.size()}};
    });
}

}  // namespace

BOOST_AUTO_TEST_CASE(definitions_go_to_their_categories_and_references_follow_them) {
    const store::Bundle written = store::write_bundle(path("bundle"), demo_capture(categorised));
    const store::Bundle bundle = store::read_bundle(path("bundle"));
    BOOST_TEST(compact_json(bundle.to_json()) == compact_json(written.to_json()));
    BOOST_TEST(list_directory(path("bundle")).size() == 5U);

    const std::vector<std::array<std::string, 3>> references = {
        {"demo", "/additionalProperties/anyOf/0", "readers.schema.json#/$defs/reader"},
        {"demo", "/additionalProperties/anyOf/1", "writers.schema.json#/$defs/a~1b%20c"},
        {"readers", "/$defs/reader/properties/file", "common.schema.json#/$defs/name"},
        {"readers", "/$defs/reader/properties/next", "#/$defs/reader"},
        {"readers", "/$defs/reader/properties/inner", "demo.schema.json#"},
        {"writers", "/$defs/a~1b c/prefixItems/0", "common.schema.json#name"},
        {"writers", "/$defs/a~1b c/prefixItems/1", "demo.schema.json#/properties/version"},
        {"writers", "/$defs/a~1b c/items", "readers.schema.json#/$defs/reader/properties/file"},
        {"common", "/$defs/name/default", "#/$defs/reader"},
    };
    for (const auto& [member, pointer, target] : references) {
        const json::value& schema = bundle.members.at(member + ".schema.json").schema;
        BOOST_TEST(schema.at_pointer(pointer + "/$ref").as_string() == target);
    }
}

BOOST_AUTO_TEST_CASE(another_validator_follows_the_bundle_from_file_to_file) {
    store::write_bundle(path("bundle"), demo_capture(categorised));

    const Finished python =
        run_program({.argv = {system_python, "-W", "ignore", "-c", python_validating,
                              R"({"x": {"file": "a", "inner": {"y": ["a", "demo/1", "b"]}}})",
                              R"({"x": {"file": 1}})",
                              R"({"x": {"file": "a", "inner": {"y": ["a", "demo/1", 2]}}})"},
                     .directory = path("bundle")});
    BOOST_TEST(python.out == "True False False\n", python.out << python.err);
}

BOOST_AUTO_TEST_CASE(a_schema_without_categories_still_bundles_with_exactly_this_manifest) {
    store::write_bundle(path("bundle"), demo_capture());

    const auto entry_for = [&](const std::string& name) -> json::object {
        const std::string bytes = read("bundle/" + name);
        return {{"sha256", Digest::of(bytes).hex()}, {"bytes", bytes.size()}};
    };
    const json::object expected = {{"version", "schemaxis.schema-bundle/1"},
                                   {"provider", "demo"},
                                   {"documentVersion", "demo/1"},
                                   {"authored", true},
                                   {"entryPoint", "demo.schema.json"},
                                   {"files",
                                    {{"common.schema.json", entry_for("common.schema.json")},
                                     {"demo.schema.json", entry_for("demo.schema.json")}}}};
    BOOST_TEST(compact_json(json_of("bundle/bundle.json")) == compact_json(expected));
}

BOOST_AUTO_TEST_CASE(a_category_may_have_the_name_of_the_provider) {
    store::write_bundle(
        path("bundle"),
        demo_capture(R"("$ref": "#/$defs/a", "$defs": {"a": {"x-tenon-category": "demo"}})"));

    BOOST_TEST(store::read_bundle(path("bundle")).entry_point == "entry.demo.schema.json");
}

BOOST_AUTO_TEST_CASE(a_schema_that_cannot_be_split_is_refused_and_nothing_is_made) {
    const std::vector<std::pair<std::string, std::string>> cases = {
        {R"("$defs": {"a": {"x-tenon-category": "../up"}})",
         "the category '../up' cannot name a file"},
        {R"("$defs": {"a": {"x-tenon-category": 1}})", "x-tenon-category must be text"},
        {R"("$defs": {"a": {"$id": "urn:a"}})", "/$defs/a/$id would change what references mean"},
        {R"("$defs": [])", "must have a map at /$defs"},
        {R"("$ref": "#/$defs/absent")", "which is not in the bundle"},
        {R"("$ref": "other.json")", "the schema is not standalone"},
    };

    for (const auto& refused : cases) {
        BOOST_TEST(is_bad_bundle(refused.second, [&] {
            store::write_bundle(path("bundle"), demo_capture(refused.first));
        }));
        BOOST_TEST(!exists("bundle"));
    }
}

BOOST_AUTO_TEST_CASE(writing_again_succeeds_but_replaces_no_other_bundle) {
    store::write_bundle(path("bundle"), demo_capture());
    const auto before = state_of("bundle");

    store::write_bundle(path("bundle"), demo_capture());
    BOOST_TEST(fails_with("SCHEMA_SNAPSHOT_EXISTS", "common.schema.json",
                          [&] { store::write_bundle(path("bundle"), demo_capture(categorised)); }));
    BOOST_TEST((state_of("bundle") == before));
}

BOOST_AUTO_TEST_CASE(a_read_checks_every_member_and_every_reference) {
    const auto set = [&](const char* key, const json::value& value) {
        edit("bundle/bundle.json", [&](json::object& manifest) { manifest[key] = value; });
    };
    const auto refer_to = [&](const std::string& target) {
        forge_member(*this, "unused.schema.json",
                     R"({"$defs": {"x": {"$ref": ")" + target + "\"}}}");
    };
    const Path member = "bundle/readers.schema.json";
    const std::vector<std::pair<std::function<void()>, std::string>> cases = {
        {[&] { remove("bundle/bundle.json"); }, "bundle.json: the file is missing"},
        {[&] { remove(member); }, "readers.schema.json: the file is missing"},
        {[&] { replace_by_link(member); }, "readers.schema.json: this is a link"},
        {[&] { write(member, "{}"); }, "bytes, found 2"},
        {[&] { write(member, std::string(read(member).size(), ' ')); }, "the content has changed"},
        {[&] { set("version", "x"); }, "'version' must be"},
        {[&] { set("extra", 1); }, "the unknown key 'extra'"},
        {[&] { set("entryPoint", "x"); }, "the entry point 'x' is not among the files"},
        {[&] { set("documentVersion", "demo/2"); }, "describes 'demo/1', not 'demo/2'"},
        {[&] { forge_member(*this, "../outside.json", "{}"); }, "is not a simple file name"},
        {[&] { forge_member(*this, "common.schema.json", "{"); }, "not valid JSON"},
        {[&] { forge_member(*this, "common.schema.json", "{}"); }, "which is not in the bundle"},
        {[&] { refer_to("absent.schema.json#"); }, "/$defs/x/$ref in unused.schema.json"},
        {[&] { refer_to("urn:elsewhere"); }, "which is not in the bundle"},
        {[&] { refer_to("common.schema.json#other"); }, "which is not in the bundle"},
        {[&] { refer_to("#/$defs/y"); }, "which is not in the bundle"},
    };

    for (const auto& [damage, message] : cases) {
        store::write_bundle(path("bundle"), demo_capture(categorised));
        damage();
        BOOST_TEST(is_bad_bundle(message, [&] { store::read_bundle(path("bundle")); }));
        remove("bundle");
    }
}

BOOST_AUTO_TEST_SUITE_END()
