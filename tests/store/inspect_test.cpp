#include "tenon/store/inspect.hpp"

#include <fmt/format.h>

#include "store_scratch.hpp"
#include "tenon/sdk/file.hpp"

using namespace tenon;
using namespace tenon::test;

BOOST_FIXTURE_TEST_SUITE(inspect_tests, StoreScratch)

BOOST_AUTO_TEST_CASE(the_report_has_exactly_its_fields_and_never_claims_complete_usage) {
    const std::string hash = capture("outputs/a").reference.sha256.hex();
    write("outputs/b/schema.snapshot.json", "[]");
    const auto before = state_of("outputs");

    BOOST_TEST(
        compact_json(store::inspect(path("outputs")).to_json()) ==
        fmt::format(
            R"({{"root":"{0}","objects":[{{"sha256":"{1}","bytes":46,"status":"verified"}}],)"
            R"("references":[{{"path":"a/schema.snapshot.json","sha256":"{1}","bytes":46,)"
            R"("status":"verified"}}],"faults":[{{"code":"INVALID_SCHEMA_SNAPSHOT",)"
            R"("path":"b/schema.snapshot.json","message":"{0}/b/schema.snapshot.json: )"
            R"(the reference must be a map, not a list"}}],)"
            R"("protectedPaths":["{0}/schemas"],"usageComplete":false}})",
            path("outputs").string(), hash));
    BOOST_TEST((state_of("outputs") == before));
}

BOOST_AUTO_TEST_CASE(an_object_that_nothing_refers_to_is_listed_and_protected_like_any_other) {
    capture("outputs/a");
    remove("outputs/a");

    const json::value report = store::inspect(path("outputs")).to_json();
    BOOST_TEST(report.at_pointer("/objects/0/status").as_string() == "verified");
    BOOST_TEST(report.at("protectedPaths").as_array().size() == 1U);
    BOOST_TEST(report.at("faults").as_array().empty());
}

BOOST_AUTO_TEST_CASE(every_store_that_a_reference_needs_is_protected) {
    capture("outputs/a");
    store::capture_exact(path("outputs/a/old"), demo_exact("x"));

    const std::vector<Path> expected = {path("outputs/a/old/schemas"), path("outputs/a/schemas"),
                                        path("outputs/schemas")};
    BOOST_TEST(store::inspect(path("outputs/a")).protected_paths == expected);
}

BOOST_AUTO_TEST_CASE(a_damaged_or_missing_object_is_reported_with_each_reference_to_it) {
    const auto faulty_paths = [&] {
        std::string paths;
        for (const Fault& fault : store::inspect(path("outputs")).faults) {
            paths += fault.path + ' ';
        }
        return paths;
    };
    capture("outputs/a");
    capture("outputs/b");
    capture("outputs/sound", R"("title": "x")");
    const std::string references = "a/schema.snapshot.json b/schema.snapshot.json ";

    write("outputs/" + demo_object(), "{}");
    BOOST_TEST(faulty_paths() == references + demo_object() + ' ');

    remove("outputs/" + demo_object());
    BOOST_TEST(faulty_paths() == references + "schemas/index.json ");
    BOOST_TEST(
        contains(faults_in("outputs"), "the index lists " + demo_object() + ", which is missing"));
    BOOST_TEST(store::inspect(path("outputs")).references.size() == 1U);
}

BOOST_AUTO_TEST_CASE(what_does_not_belong_in_a_store_is_reported_but_temporary_files_are_not) {
    capture("outputs/a");
    write("outputs/schemas/.tmp-0123456789abcdef", "half");
    BOOST_TEST(faults_in("outputs") == "");

    write("outputs/schemas/notes.json", "{}");
    write("outputs/schemas/" + Digest::of("NaN").hex() + ".json", "NaN");
    BOOST_TEST(
        contains(faults_in("outputs"), "notes.json: this is neither an object nor the index"));
    BOOST_TEST(contains(faults_in("outputs"), "this is not valid JSON"));
}

BOOST_AUTO_TEST_CASE(a_link_that_could_hide_references_is_a_fault) {
    capture("outputs/run-1");
    capture("elsewhere/run");
    link("outputs/latest", "run-1");
    link("outputs/run-1/note", "schema.snapshot.json");
    BOOST_TEST(faults_in("outputs") == "");

    const std::vector<std::pair<Path, Path>> links = {{"outputs/linked", path("elsewhere")},
                                                      {"outputs/run-1/latest", "."},
                                                      {"outputs/dangling", "nowhere"},
                                                      {"outputs/loop", "loop"},
                                                      {"outputs/latest", "../elsewhere/run"}};
    for (const auto& [name, target] : links) {
        remove(name);
        link(name, target);
        BOOST_TEST(contains(faults_in("outputs"),
                            name.string() + ": this is a link, and what lies behind it"));
        remove(name);
    }

    replace_by_link("outputs/schemas");
    BOOST_TEST(store::inspect(path("outputs")).objects.empty());
    BOOST_TEST(contains(faults_in("outputs"), "schemas: this is a link"));
}

BOOST_AUTO_TEST_CASE(records_payload_scratch_and_cache_of_tenon_are_not_references) {
    make_tenon_run("project/outputs/run-1");
    make_tenon_run("project/outputs/run.tmp-2");
    write("project/outputs/.tenon/sources/x.snapshot.json", "payload");
    write("project/outputs/cache/key/outputs/schema.snapshot.json", "payload");
    link("project/outputs/latest", "run-1");
    link("project/outputs/run.tmp-2/work/link", directory());
    link("project/outputs/run.tmp-2/nodes/a/work/link", directory());

    const std::vector<std::pair<Path, std::size_t>> tops = {{"project", 4},
                                                            {"project/outputs", 4},
                                                            {"project/outputs/latest", 2},
                                                            {"project/outputs/run-1/nodes", 1},
                                                            {"project/outputs/run-1/nodes/a", 1}};
    for (const auto& [top, references] : tops) {
        BOOST_TEST(faults_in(top) == "");
        BOOST_TEST(store::inspect(path(top)).references.size() == references);
    }
}

BOOST_AUTO_TEST_CASE(a_name_alone_does_not_make_a_run_or_a_cache_tenons) {
    write("outputs/cache/x.snapshot.json", "{}");
    write("outputs/run-1/run.schema.json", R"({"version": "other/1"})");
    write("outputs/run-1/work/x.snapshot.json", "{}");

    BOOST_TEST(store::inspect(path("outputs")).faults.size() == 2U);
}

BOOST_AUTO_TEST_CASE(a_root_that_does_not_exist_is_refused) {
    BOOST_TEST(is_invalid("there is no such directory", [&] { store::inspect(path("outputs")); }));
    BOOST_TEST(
        is_invalid("there is no such directory", [&] { store::rebuild_index(path("outputs")); }));
    BOOST_TEST(!exists("outputs"));
}

BOOST_AUTO_TEST_SUITE_END()
