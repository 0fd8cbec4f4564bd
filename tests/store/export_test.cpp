#include "tenon/store/export.hpp"

#include <sys/stat.h>
#include <sys/syscall.h>

#include <map>

#include <boost/filesystem/operations.hpp>

#include "child.hpp"
#include "store_scratch.hpp"
#include "tenon/sdk/directory.hpp"
#include "tenon/store/inspect.hpp"

using namespace tenon;
using namespace tenon::test;

BOOST_FIXTURE_TEST_SUITE(export_tests, StoreScratch)

namespace {

const Path marker = "copy/.schema-export-incomplete";
const std::string metadata = R"({"version": "schemaxis.artifact-metadata/1", "x": 1})";

/// Another program's workflow, with a nested step and a version 1 capture.
void make_foreign_run(const StoreScratch& scratch) {
    scratch.capture("outputs/run", R"("title": "workflow")");
    store::capture(scratch.path("outputs/run/a/b"), demo_capture(), scratch.path("outputs"));
    store::capture(scratch.path("outputs/run/c"), demo_capture(), scratch.path("outputs"));
    store::capture_exact(scratch.path("outputs/run/old"), demo_exact("x"));
    scratch.capture("outputs/unrelated", R"("title": "unrelated")");
}

store::ExportSummary export_in(const Scratch& scratch, const Path& source,
                               const Path& destination = "copy") {
    return store::export_run(scratch.path(source), scratch.path(destination));
}

std::uint64_t size_of_files(const Path& directory) {
    std::uint64_t bytes = 0;
    for (const DirectoryEntry& entry : list_below(directory)) {
        bytes += entry.type == FileType::file ? status_of(directory / entry.name).identity.size : 0;
    }
    return bytes;
}

}  // namespace

BOOST_AUTO_TEST_CASE(an_export_holds_every_schema_it_needs_and_no_other) {
    make_foreign_run(*this);
    const auto before = state_of("outputs");
    const std::string manifest = read("outputs/run/old/x.snapshot.json");
    store::Reference rebased =
        store::Reference::parse(read("outputs/run/a/b/schema.snapshot.json"));
    rebased.root = "../..";

    const store::ExportSummary summary = export_in(*this, "outputs/run", "new/parents/copy/");
    const json::object expected = {{"source", path("outputs/run").string()},
                                   {"destination", path("new/parents/copy").string()},
                                   {"manifests", 4},
                                   {"schemas", 3},
                                   {"bytes", size_of_files(path("new"))}};
    BOOST_TEST(compact_json(summary.to_json()) == compact_json(expected));
    BOOST_TEST((state_of("outputs") == before));

    remove("outputs");
    rename_path(summary.destination, path("copy"));
    BOOST_TEST(faults_in("copy") == "");
    BOOST_TEST(store::inspect(path("copy")).references.size() == 4U);
    BOOST_TEST(store::inspect(path("copy")).objects.size() == 2U);
    BOOST_TEST(json_of("copy/schema.snapshot.json").at("root").as_string() == ".");
    BOOST_TEST(read("copy/a/b/schema.snapshot.json") == rebased.text());
    BOOST_TEST(read("copy/old/x.snapshot.json") == manifest);
    BOOST_TEST(store::read(path("copy/old/x.snapshot.json")).bytes == demo_schema());
    BOOST_TEST(!exists(marker));
}

BOOST_AUTO_TEST_CASE(an_export_of_a_moved_export_is_equal_to_it) {
    make_foreign_run(*this);
    write("outputs/run/c/publication-metadata.json", metadata);
    const store::ExportSummary first = export_in(*this, "outputs/run", "first");
    remove("outputs");
    rename_path(path("first"), path("moved"));

    BOOST_TEST(export_in(*this, "moved").bytes == first.bytes);
    BOOST_TEST(state_of("copy").size() == state_of("moved").size());
    for (const DirectoryEntry& entry : list_below(path("moved"))) {
        BOOST_TEST((entry.type != FileType::file ||
                    read("copy/" + entry.name) == read("moved/" + entry.name)),
                   entry.name);
    }
    BOOST_TEST(json_of("copy/c/publication-metadata.json").at("recordedDirectory").as_string() ==
               path("outputs/run/c").string());
}

BOOST_AUTO_TEST_CASE(only_publication_metadata_of_the_known_version_gains_its_directory) {
    capture("outputs/run");
    write("outputs/run/publication-metadata.json", metadata);
    const std::map<std::string, std::string> unchanged = {
        {"a/publication-metadata.json", R"({"version": "other/1"})"},
        {"b/publication-metadata.json", "not JSON"},
        {"c/publication-metadata.json",
         R"({"version": "schemaxis.artifact-metadata/1", "recordedDirectory": "/first"})"},
        {"receipt.json", metadata}};
    for (const auto& [name, content] : unchanged) {
        write("outputs/run/" + name, content);
    }

    export_in(*this, "outputs/run");
    json::value expected = parse_json(metadata);
    expected.as_object()["recordedDirectory"] = path("outputs/run").string();
    BOOST_TEST(read("copy/publication-metadata.json") == canonical_json(expected));
    for (const auto& [name, content] : unchanged) {
        BOOST_TEST(read("copy/" + name) == content);
    }
}

BOOST_AUTO_TEST_CASE(a_tenon_run_keeps_its_payload_whole_and_leaves_its_scratch_behind) {
    make_tenon_run("outputs/run-1");
    write("outputs/run-1/nodes/a/outputs/publication-metadata.json", metadata);
    write("outputs/run-1/nodes/a/outputs/work/kept", "");
    write("outputs/run-1/nodes/work/kept", "");
    link("outputs/run-1/work/link", directory());
    link("outputs/run-1/nodes/a/work/link", directory());
    link("outputs/latest", "run-1");

    BOOST_TEST(export_in(*this, "outputs/latest").manifests == 2U);
    BOOST_TEST(read("copy/nodes/a/outputs/schema.snapshot.json") == "payload");
    BOOST_TEST(read("copy/graph.snapshot.json") == "payload");
    BOOST_TEST(read("copy/nodes/a/outputs/publication-metadata.json") == metadata);
    BOOST_TEST((exists("copy/nodes/a/outputs/work/kept") && exists("copy/nodes/work/kept")));
    BOOST_TEST((!exists("copy/work") && !exists("copy/nodes/a/work")));
    BOOST_TEST(faults_in("copy") == "");
}

BOOST_AUTO_TEST_CASE(a_whole_output_root_is_exported_without_its_cache_and_state) {
    make_tenon_run("outputs/run-1");
    capture("outputs/removed", R"("title": "removed")");
    remove("outputs/removed");
    write("outputs/.tenon/digests", "");
    write("outputs/cache/key/schema.snapshot.json", "payload");
    link("outputs/latest", "run-1");

    export_in(*this, "outputs");
    BOOST_TEST(list_directory(path("copy")).size() == 2U);
    BOOST_TEST(read("copy/schemas/index.json") == read("outputs/schemas/index.json"));
    BOOST_TEST(faults_in("copy") == "");
}

BOOST_AUTO_TEST_CASE(a_run_without_a_reference_is_exported_and_gets_no_store) {
    write("outputs/run/result.txt", "42");

    BOOST_TEST(export_in(*this, "outputs/run").manifests == 0U);
    BOOST_TEST(list_below(path("copy")).size() == 1U);
}

BOOST_AUTO_TEST_CASE(version_1_captures_may_lie_in_the_store_that_the_copy_gets) {
    capture("outputs/run");
    store::capture_exact(path("outputs/run"), demo_exact("old"));

    export_in(*this, "outputs/run");
    BOOST_TEST(faults_in("copy") == "");
    BOOST_TEST(json_of("copy/schemas/index.json").at("objects").as_object().size() == 2U);
}

BOOST_AUTO_TEST_CASE(permissions_empty_directories_and_inner_hard_links_are_kept) {
    const std::map<std::string, mode_t> modes = {
        {"a", 0400}, {"b", 0500}, {"c", 0600}, {"d", 0700}};
    const Path reference = capture("outputs/run").path;
    for (const auto& [name, mode] : modes) {
        ::chmod(write("outputs/run/" + name, name).c_str(), mode);
    }
    make_directory(path("outputs/run/empty"));
    try_link(path("outputs/run/a"), path("outputs/run/same"));
    try_link(reference, path("outputs/run/reference-as-payload"));

    export_in(*this, "outputs/run");
    for (const auto& [name, mode] : modes) {
        BOOST_TEST(static_cast<mode_t>(
                       boost::filesystem::status(path("copy/" + name)).permissions()) == mode);
        BOOST_TEST(
            !boost::filesystem::equivalent(path("copy/" + name), path("outputs/run/" + name)));
    }
    BOOST_TEST(boost::filesystem::equivalent(path("copy/a"), path("copy/same")));
    BOOST_TEST(read("copy/reference-as-payload") == read(reference));
    BOOST_TEST(status_of(path("copy/empty")).is_directory());
}

BOOST_AUTO_TEST_CASE(a_destination_that_exists_or_lies_in_the_source_is_refused) {
    capture("outputs/run");
    write("file", "");
    make_directory(path("empty"));
    link("dangling", "nowhere");
    link("inside", "outputs/run");
    const auto before = state_of("");

    for (const char* destination :
         {"file", "empty", "dangling", "dangling/", "outputs", "outputs/run"}) {
        BOOST_TEST(fails_with("DESTINATION_EXISTS", "the destination exists",
                              [&] { export_in(*this, "outputs/run", destination); }));
    }
    for (const char* destination : {"outputs/run/copy", "inside/deeper/copy"}) {
        BOOST_TEST(fails_with("RESERVED_DESTINATION", "lies inside the source",
                              [&] { export_in(*this, "outputs/run", destination); }));
    }
    BOOST_TEST(is_invalid("there is no such directory", [&] { export_in(*this, "file"); }));
    BOOST_TEST((state_of("") == before));
}

BOOST_AUTO_TEST_CASE(a_source_that_is_not_whole_and_portable_is_refused_before_anything_is_made) {
    const std::vector<std::pair<Action, std::string>> cases = {
        {[&] { link("outputs/run/a/link", "b"); }, "a/link: this is a link, which is not portable"},
        {[&] { link("outputs/run/latest", "a"); }, "latest: this is a link"},
        {[&] { ::mkfifo(path("outputs/run/pipe").c_str(), 0600); }, "this is not a regular file"},
        {[&] { remove("outputs/" + demo_object()); }, "the file is missing"},
        {[&] { write("outputs/run/c/schema.snapshot.json", "{}"); }, "the reference lacks"},
        {[&] { write("outputs/run/schemas/index.json", "{}"); }, "the index lacks"},
        {[&] { write("outputs/run/" + demo_object(), "{}"); }, "the content has changed"},
        {[&] { write("outputs/run/.schema-export-incomplete", ""); }, "did not finish"},
        {[&] {
             store::capture_exact(path("outputs/run/old"), demo_exact("y", R"("$ref": "z.json")"));
         },
         "y.snapshot.json: the schema is not standalone"},
    };

    for (const auto& [damage, message] : cases) {
        make_foreign_run(*this);
        damage();
        BOOST_TEST(is_invalid(message, [&] { export_in(*this, "outputs/run"); }));
        BOOST_TEST(!exists("copy"));
        remove("outputs");
    }
}

BOOST_AUTO_TEST_CASE(a_check_sees_the_finished_copy_with_its_marker_and_can_reject_it) {
    capture("outputs/run");
    const auto reject = [&](const Path& copy) {
        BOOST_TEST(exists(marker));
        BOOST_TEST(schema_of(copy) == schema_of("outputs/run"));
        throw Error("REJECTED", "not this one");
    };

    BOOST_TEST(fails_with("REJECTED", "not this one",
                          [&] { store::export_run(path("outputs/run"), path("copy"), reject); }));
    BOOST_TEST(exists(marker));
}

BOOST_AUTO_TEST_CASE(a_failed_write_or_sync_leaves_the_marker_and_the_source) {
    capture("outputs/run");
    write("outputs/run/large", std::string(5000, 'x'));
    const auto before = state_of("outputs");

    for (const Action& fail :
         {Action([] { limit_file_size(1000); }), Action([] { make_fail(SYS_syncfs, ENOSPC); })}) {
        Child child([&] {
            fail();
            export_in(*this, "outputs/run");
        });
        BOOST_TEST(contains(child.wait(), "SCHEMA_STORAGE_ERROR cannot "));
        BOOST_TEST(exists(marker));
        BOOST_TEST((state_of("outputs") == before));
        remove("copy");
    }
}

BOOST_AUTO_TEST_CASE(a_killed_export_is_marked_or_whole_or_has_nothing_of_the_run) {
    capture("outputs/run");
    const auto export_it = [&] { export_in(*this, "outputs/run"); };

    const std::size_t calls = system_calls_of(export_it).size();
    for (std::size_t step = 0; step < calls; ++step) {
        remove("copy");
        system_calls_of(export_it, step);

        if (!exists(marker) && (exists("copy/schemas") || exists("copy/schema.snapshot.json"))) {
            BOOST_TEST(schema_of("copy") == schema_of("outputs/run"));
            BOOST_TEST(faults_in("copy") == "");
        }
    }
    BOOST_TEST((exists("copy/schemas") && !exists(marker)));
}

BOOST_AUTO_TEST_SUITE_END()
