#include <sys/stat.h>

#include <boost/filesystem/operations.hpp>

#include "evidence_project.hpp"
#include "tenon/sdk/directory.hpp"
#include "tenon/support/checks.hpp"

using namespace tenon;
using namespace tenon::test;

BOOST_AUTO_TEST_SUITE(seal_tests)

namespace {

struct SealedRun : EvidenceProject {
    Path first = run_varied_workflow().directory;

    Path exported() const {
        BOOST_TEST_REQUIRE(tenon({"export", first.string(), "copy"}).status == 0);
        return path("copy");
    }

    static std::vector<std::string> evidence_of(const Path& run, FileType type) {
        std::vector<std::string> names;
        for (const DirectoryEntry& entry : list_below(run)) {
            if (entry.type == type && !is_within(entry.name, "nodes/fail/work")) {
                names.push_back(entry.name);
            }
        }
        BOOST_TEST_REQUIRE(names.size() > 10);
        return names;
    }

    void expect_named(const Path& run, const std::string& file, const char* damage) const {
        const VerifyReply reply = verify(run);
        BOOST_TEST(reply.names(file), damage << ' ' << file << " gave: " << reply.summary());
    }

    void change_and_remove_each_file(const Path& run) const {
        for (const std::string& file : evidence_of(run, FileType::file)) {
            // A space changes the meaning of no record, so only a check of the bytes finds it.
            const std::string bytes = read(run / file);
            replace(run / file, bytes + ' ');
            expect_named(run, file, "changing");

            remove_tree(run / file);
            expect_named(run, file, "removing");
            write(run / file, bytes);
        }
        BOOST_TEST(verify(run).summary() == "ok");
    }

    void add_to_each_directory(const Path& run) const {
        std::vector<std::string> added = {"extra", "work/extra", "schemas/extra.json",
                                          "nodes/new/trace.json",
                                          "nodes/inner/schema.snapshot.json"};
        for (const std::string& directory : evidence_of(run, FileType::directory)) {
            added.push_back(directory + "/extra");
        }

        for (const std::string& file : added) {
            const bool had_parent = exists((run / file).parent_path());
            write(run / file, "{}");
            expect_named(run, file, "adding");
            remove_tree(had_parent ? run / file : (run / file).parent_path());
        }
        BOOST_TEST(verify(run).summary() == "ok");
    }
};

}  // namespace

BOOST_FIXTURE_TEST_CASE(fresh_and_cached_runs_verify_with_and_without_tenon, SealedRun) {
    const RunReply second = run_varied_workflow();
    BOOST_TEST(second.cases_with("cached") == "inner.copy make@n=1 use@n=1");

    for (const Path& directory : {first, second.directory, exported()}) {
        const VerifyReply reply = verify(directory, {"--strict"});
        BOOST_TEST(reply.summary() == "ok");
        BOOST_TEST(reply.rechecked == 4);
        BOOST_TEST(check_without_tenon(directory) == 6);
    }
}

BOOST_FIXTURE_TEST_CASE(any_one_file_changed_removed_or_added_in_a_run_is_named, SealedRun) {
    change_and_remove_each_file(first);
    add_to_each_directory(first);
}

BOOST_FIXTURE_TEST_CASE(any_one_file_changed_removed_or_added_in_an_export_is_named, SealedRun) {
    const Path copy = exported();
    change_and_remove_each_file(copy);
    add_to_each_directory(copy);
}

BOOST_FIXTURE_TEST_CASE(a_write_through_one_link_names_every_link, SealedRun) {
    write(first / "nodes/make@n=1/outputs/tree/back\\slash", "other\n");

    const VerifyReply reply = verify(first);
    BOOST_TEST(reply.summary() ==
               "FILE_CHANGED nodes/make@n=1/outputs/tree/back\\slash, "
               "FILE_CHANGED nodes/use@n=1/inputs/make@n=1/tree/back\\slash");
    BOOST_TEST(reply.faults.at(0).node == "make@n=1");
}

BOOST_FIXTURE_TEST_CASE(a_link_is_refused_though_it_leads_to_the_right_bytes, SealedRun) {
    for (const std::string name :
         {"nodes", "nodes/use@n=1", "nodes/use@n=1/outputs", "nodes/use@n=1/outputs/used.txt",
          "nodes/use@n=1/schema.snapshot.json", "manifest.json", "SHA256SUMS", "promotions"}) {
        rename_path(first / name, path("moved"));
        boost::filesystem::create_symlink(path("moved"), first / name);
        expect_named(first, name, "linking");

        remove_tree(first / name);
        rename_path(path("moved"), first / name);
    }
    BOOST_TEST(verify(first).summary() == "ok");
}

BOOST_FIXTURE_TEST_CASE(a_pipe_is_named_and_never_opened, SealedRun) {
    remove_tree(first / "results.csv");
    for (const char* name : {"results.csv", "nodes/inner/pipe"}) {
        BOOST_TEST_REQUIRE(::mkfifo((first / name).c_str(), 0600) == 0);
    }
    BOOST_TEST(verify(first).summary() == "FILE_ADDED nodes/inner/pipe, FILE_CHANGED results.csv");
}

BOOST_FIXTURE_TEST_CASE(a_payloads_directories_and_executable_bits_count, SealedRun) {
    const std::string outputs = "nodes/make@n=1/outputs/";

    remove_tree(first / outputs / "tree/empty");
    BOOST_TEST(verify(first).summary() == "FILE_MISSING " + outputs + "tree/empty");

    make_directories(first / outputs / "tree/empty/new");
    BOOST_TEST(verify(first).summary() == "FILE_ADDED " + outputs + "tree/empty/new");
    remove_tree(first / outputs / "tree/empty/new");

    shell("chmod +x outputs/latest/nodes/use@n=1/outputs/used.txt");
    BOOST_TEST(contains(verify(first).faults.at(0).message, "gained its executable bit"));
}

BOOST_FIXTURE_TEST_CASE(the_scratch_of_a_failed_case_is_no_evidence, SealedRun) {
    BOOST_TEST_REQUIRE(exists(first / "nodes/fail/work/behind.txt"));
    write(first / "nodes/fail/work/notes.txt", "mine");
    BOOST_TEST(verify(first).summary() == "ok");
    BOOST_TEST(!exists(exported() / "nodes/fail/work"));
}

BOOST_FIXTURE_TEST_CASE(a_damaged_shared_schema_is_reported_once, SealedRun) {
    const json::value reference = parse_json(read(first / "nodes/use@n=1/schema.snapshot.json"));
    const Path object = first.parent_path() / reference.at("schema").as_string().c_str();

    replace(object, "{}\n");
    BOOST_TEST(verify(first).summary() == "INVALID_SCHEMA_SNAPSHOT " + object.string());
}

BOOST_FIXTURE_TEST_CASE(verifying_writes_nothing_and_needs_neither_cache_nor_memo, SealedRun) {
    remove_tree(path("outputs/cache"));
    remove_tree(path("outputs/.tenon"));

    const std::string listing = "find outputs -printf '%p %C@\\n' | sort";
    const std::string before = shell(listing);
    BOOST_TEST(verify(first).summary() == "ok");
    BOOST_TEST(shell(listing) == before);
}

BOOST_FIXTURE_TEST_CASE(what_a_killed_removal_leaves_goes_with_the_next, SealedRun) {
    shell("cp -r outputs/latest/ outputs/.removed-run-12345678");

    BOOST_TEST(tenon({"remove", first.string()}).status == 0);
    BOOST_TEST(
        shell("ls -A outputs outputs/.tenon/sources | grep -c 'run-\\|[0-9a-f]\\{64\\}' || true") ==
        "0\n");
}

BOOST_AUTO_TEST_SUITE_END()
