#include <fmt/format.h>

#include "tenon/store/bundle.hpp"
#include "tenon/support/checks.hpp"
#include "tenon/support/project.hpp"

using namespace tenon;
using namespace tenon::test;

BOOST_AUTO_TEST_SUITE(store_command_tests)

namespace {

const std::string spaced_schema =
    R"({ "title": "é", "properties": {"version": {"const": "acme.demo/1"}} })";
const std::string canonical_schema =
    R"({"properties":{"version":{"const":"acme.demo/1"}},"title":"é"})"
    "\n";

struct StoreProject : Project {
    StoreProject() { write("demo.json", spaced_schema); }

    Finished capture(const std::string& directory,
                     const std::vector<std::string>& options = {}) const {
        std::vector<std::string> arguments = {"store",     "capture", directory,    "--input",
                                              "demo.json", "--route", "acme.demo/1"};
        arguments.insert(arguments.end(), options.begin(), options.end());
        return tenon(arguments);
    }

    std::string field(const Path& file, std::string_view key) const {
        return compact_json(parse_json(read(file)).at(key));
    }
};

/// "<exit code> <fault code>" of a call with --json.
std::string refusal_of(const Finished& finished) {
    return fmt::format("{} {}", finished.status,
                       finished.json().at_pointer("/faults/0/code").as_string().c_str());
}

}  // namespace

BOOST_FIXTURE_TEST_CASE(capture_shares_a_schema_and_read_prints_its_canonical_bytes, StoreProject) {
    const Path reference = path("outputs/a/schema.snapshot.json");

    BOOST_TEST(capture("outputs/a").out == reference.string() + '\n');
    BOOST_TEST(field(reference, "provider") == R"("demo")");
    BOOST_TEST(field(reference, "authored") == "true");
    BOOST_TEST(tenon({"store", "read", "outputs/a/schema.snapshot.json"}).out == canonical_schema);
    BOOST_TEST(tenon({"store", "read", reference.string(), "--json"}).out == canonical_schema);
    BOOST_TEST(shell("ls outputs/schemas") ==
               Digest::of(canonical_schema).hex() + ".json\nindex.json\n");
}

BOOST_FIXTURE_TEST_CASE(capture_takes_a_provider_a_root_and_a_flavour, StoreProject) {
    const Finished captured =
        capture("x/y", {"--provider", "mine", "--root", ".", "--expanded", "--json"});

    const json::object expected = {{"path", path("x/y/schema.snapshot.json").string()},
                                   {"root", directory().string()},
                                   {"sha256", Digest::of(canonical_schema).hex()},
                                   {"bytes", canonical_schema.size()}};
    BOOST_TEST(captured.out == compact_json(expected) + '\n');
    BOOST_TEST(field("x/y/schema.snapshot.json", "provider") == R"("mine")");
    BOOST_TEST(field("x/y/schema.snapshot.json", "root") == R"("../..")");
    BOOST_TEST(field("x/y/schema.snapshot.json", "authored") == "false");
}

BOOST_FIXTURE_TEST_CASE(a_named_capture_keeps_the_exact_bytes, StoreProject) {
    write("demo.json", "\xEF\xBB\xBF" + spaced_schema);

    BOOST_TEST(capture("kept", {"--name", "old"}).status == 0);
    BOOST_TEST(tenon({"store", "read", "kept/old.snapshot.json"}).out == read("demo.json"));
    BOOST_TEST(tenon({"store", "read", "kept/old.snapshot.json", "--json"}).out == spaced_schema);
    BOOST_TEST(refusal_of(capture("kept", {"--name", "old", "--root", ".", "--json"})) ==
               "2 BAD_USAGE");
}

BOOST_FIXTURE_TEST_CASE(a_refused_capture_exits_with_1_and_its_code, StoreProject) {
    capture("outputs/a");
    BOOST_TEST(refusal_of(capture("outputs/a", {"--provider", "other", "--json"})) ==
               "1 SCHEMA_SNAPSHOT_EXISTS");
    BOOST_TEST(refusal_of(capture("outputs/b", {"--root", "other", "--json"})) ==
               "1 INVALID_SCHEMA_SNAPSHOT");
    BOOST_TEST(refusal_of(capture("demo.json/x/b", {"--json"})) == "1 SCHEMA_STORAGE_ERROR");

    write("demo.json", "{\"a\": 1,\n \"a\": 2}");
    const Finished repeated = capture("outputs/b", {"--json"});
    BOOST_TEST(refusal_of(repeated) == "1 INVALID_SCHEMA_SNAPSHOT");
    BOOST_TEST(repeated.json().at_pointer("/faults/0/line").as_int64() == 2);
    BOOST_TEST(contains(capture("outputs/b").err, "the key 'a' occurs twice"));
    BOOST_TEST(!exists("outputs/b"));
}

BOOST_FIXTURE_TEST_CASE(inspect_counts_what_it_verified_and_exits_with_1_for_damage, StoreProject) {
    capture("outputs/a");
    capture("outputs/b");
    const Finished sound = tenon({"store", "inspect", "outputs"});
    BOOST_TEST(sound.status == 0);
    BOOST_TEST(contains(sound.out, "1 object and 2 references verified, 0 faults"));

    write(fmt::format("outputs/schemas/{}.json", Digest::of(canonical_schema).hex()), "{}");
    const Finished damaged = tenon({"store", "inspect", "outputs", "--json"});
    BOOST_TEST(refusal_of(damaged) == "1 INVALID_SCHEMA_SNAPSHOT");
    BOOST_TEST(!damaged.json().at("usageComplete").as_bool());
    BOOST_TEST(contains(tenon({"store", "inspect", "outputs"}).err,
                        "restore the file from a verified backup"));

    const Finished unread = tenon({"store", "read", "outputs/a/schema.snapshot.json"});
    BOOST_TEST(unread.status == 1);
    BOOST_TEST(unread.out == "");
    BOOST_TEST(refusal_of(tenon({"store", "rebuild-index", "outputs", "--json"})) ==
               "1 INVALID_SCHEMA_SNAPSHOT");
}

BOOST_FIXTURE_TEST_CASE(rebuild_index_lets_captures_go_on, StoreProject) {
    capture("outputs/a");
    const std::string index = read("outputs/schemas/index.json");
    write("outputs/schemas/index.json", "damaged");
    BOOST_TEST(contains(capture("outputs/b").err, "tenon store rebuild-index"));

    BOOST_TEST(tenon({"store", "rebuild-index", "outputs"}).out ==
               "outputs/schemas/index.json now lists 1 object\n");
    BOOST_TEST(tenon({"store", "rebuild-index", "outputs", "--json"}).out == index);
    BOOST_TEST(capture("outputs/b").status == 0);
}

BOOST_FIXTURE_TEST_CASE(read_verifies_a_bundle, StoreProject) {
    store::write_bundle(directory(), {.provider = "demo",
                                      .document_version = "acme.demo/1",
                                      .schema = parse_json(spaced_schema)});
    BOOST_TEST(tenon({"store", "read", "bundle.json"}).out ==
               compact_json(parse_json(read("bundle.json"))) + '\n');

    write("common.schema.json", "{}");
    BOOST_TEST(refusal_of(tenon({"store", "read", "bundle.json", "--json"})) ==
               "1 INVALID_SCHEMA_BUNDLE");
}

BOOST_AUTO_TEST_SUITE_END()
