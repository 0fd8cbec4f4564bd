#include "store_scratch.hpp"
#include "tenon/sdk/directory.hpp"
#include "tenon/store/layout.hpp"

using namespace tenon;
using namespace tenon::test;

BOOST_FIXTURE_TEST_SUITE(manifest_tests, StoreScratch)

BOOST_AUTO_TEST_CASE(an_exact_capture_keeps_the_original_bytes_with_no_lock_and_no_index) {
    const store::Captured captured = store::capture_exact(path("kept"), demo_exact("first"));

    const std::string hash = Digest::of(demo_schema()).hex();
    const json::object expected = {{"version", "schemaxis.schema-snapshot/1"},
                                   {"provider", "demo"},
                                   {"documentVersion", "demo/1"},
                                   {"authored", true},
                                   {"schema", "schemas/" + hash + ".json"},
                                   {"sha256", hash},
                                   {"bytes", demo_schema().size()}};
    BOOST_TEST(compact_json(json_of("kept/first.snapshot.json")) == compact_json(expected));
    BOOST_TEST(list_below(path("kept")).size() == 3U);
    BOOST_TEST(store::read(captured.path).bytes == demo_schema());
    BOOST_TEST(!store::read(captured.path).reference);
    BOOST_TEST(faults_in("kept") == "");
}

BOOST_AUTO_TEST_CASE(white_space_splits_its_identity_and_a_name_is_never_given_to_other_bytes) {
    store::ExactCapture spaced = demo_exact("first");
    spaced.bytes += '\n';
    store::capture_exact(path("kept"), demo_exact("first"));
    const auto before = state_of("kept");

    store::capture_exact(path("kept"), demo_exact("first"));
    BOOST_TEST(fails_with("SCHEMA_SNAPSHOT_EXISTS", "first.snapshot.json",
                          [&] { store::capture_exact(path("kept"), spaced); }));
    BOOST_TEST((state_of("kept") == before));

    spaced.name = "second";
    store::capture_exact(path("kept"), spaced);
    store::capture_exact(path("kept"), demo_exact("third"));
    BOOST_TEST(list_directory(path("kept/schemas")).size() == 2U);
}

BOOST_AUTO_TEST_CASE(external_references_stay_readable) {
    const store::ExactCapture exact = demo_exact("old", R"("$ref": "other.json")");
    BOOST_TEST(store::read(store::capture_exact(path("kept"), exact).path).bytes == exact.bytes);
}

BOOST_AUTO_TEST_CASE(a_bad_name_or_schema_is_refused_and_nothing_is_made) {
    for (const char* name : {"", "../up", "a/b", ".hidden", "-x", "a b"}) {
        BOOST_TEST(is_invalid("cannot name a capture",
                              [&] { store::capture_exact(path("kept"), demo_exact(name)); }));
    }

    store::ExactCapture exact = demo_exact("a");
    const auto capture_it = [&] { store::capture_exact(path("kept"), exact); };
    exact.document_version = "demo/2";
    BOOST_TEST(is_invalid("describes 'demo/1', not 'demo/2'", capture_it));
    exact = demo_exact("a", R"("minimum": NaN)");
    BOOST_TEST(is_invalid("not valid JSON", capture_it));
    BOOST_TEST(!exists("kept"));
}

BOOST_AUTO_TEST_CASE(a_read_checks_size_digest_version_and_links) {
    const std::string object = "kept/" + store::object_path(Digest::of(demo_schema()));
    const auto set = [&](const char* key, const json::value& value) {
        edit("kept/a.snapshot.json", [&](json::object& fields) { fields[key] = value; });
    };
    const std::vector<std::pair<std::function<void()>, std::string>> cases = {
        {[&] { set("bytes", 3); }, "expected 3 bytes"},
        {[&] { set("documentVersion", "demo/2"); }, "not 'demo/2'"},
        {[&] { set("schema", "../x.json"); }, "'schema' must be"},
        {[&] { set("root", "."); }, "the manifest has the unknown key 'root'"},
        {[&] { write(object, std::string(demo_schema().size(), ' ')); }, "the content has changed"},
        {[&] { remove(object); }, "the file is missing"},
        {[&] { replace_by_link(object); }, "this is a link"},
        {[&] { replace_by_link("kept/schemas"); }, "this is a link"},
    };

    for (const auto& [damage, message] : cases) {
        const Path manifest = store::capture_exact(path("kept"), demo_exact("a")).path;
        damage();
        BOOST_TEST(is_invalid(message, [&] { store::read(manifest); }));
        remove("kept");
    }
}

BOOST_AUTO_TEST_CASE(only_the_manifest_of_a_run_must_match_the_document_beside_it) {
    const Path named = store::capture_exact(path("kept"), demo_exact("a")).path;
    store::capture_exact(path("kept"), demo_exact("schema"));
    write("kept/authored.json", R"({"version": "other/1"})");

    BOOST_TEST(store::read(named).bytes == demo_schema());
    BOOST_TEST(is_invalid("its schema is for 'demo/1'", [&] { schema_of("kept"); }));
}

BOOST_AUTO_TEST_SUITE_END()
