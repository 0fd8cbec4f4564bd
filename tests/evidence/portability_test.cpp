#include "evidence_project.hpp"
#include "tenon/sdk/directory.hpp"
#include "tenon/support/checks.hpp"

using namespace tenon;
using namespace tenon::test;

BOOST_AUTO_TEST_SUITE(portability_tests)

namespace {

struct PortableProject : EvidenceProject {
    PortableProject() { write("project/data/input.txt", "twelve bytes"); }

    RunReply run_fields(const std::string& fields, std::vector<std::string> options = {}) const {
        write("project/flow.yaml", fields);
        return run(std::move(options), "project/flow.yaml");
    }

    Path succeeded(const std::string& fields) const {
        const RunReply reply = run_fields(fields);
        BOOST_TEST_REQUIRE(reply.status == 0, reply.out << reply.err);
        return reply.directory;
    }

    Finished export_ok(const Path& source, const std::string& destination) const {
        Finished finished = tenon({"export", source.string(), destination, "--json"});
        BOOST_TEST_REQUIRE(finished.status == 0, finished.out << finished.err);
        return finished;
    }
};

constexpr const char* with_hook = "version: sample.kept/1\ninput: data/input.txt\n";
constexpr const char* without_hook = "version: sample.bare/1\ninput: data/input.txt\n";

}  // namespace

BOOST_FIXTURE_TEST_CASE(exported_moved_and_exported_again_it_needs_nothing_else, PortableProject) {
    const Path run = succeeded(with_hook);
    const std::string seal = read(run / "SHA256SUMS");

    const json::value summary = export_ok(run, "first").json();
    BOOST_TEST(compact_json(summary.at("manifests")) == "2");
    BOOST_TEST(compact_json(summary.at("schemas")) == "2");

    shell("rm -rf project; mkdir far; mv first 'far/a way'");
    export_ok("far/a way", "second");
    remove_tree(path("far"));

    const VerifyReply reply = verify("second", {"--strict"});
    BOOST_TEST(reply.summary() == "ok");
    BOOST_TEST(reply.rechecked == 1);
    BOOST_TEST(check_without_tenon("second") == 2);
    BOOST_TEST(read("second/SHA256SUMS") == seal);
}

BOOST_FIXTURE_TEST_CASE(a_renamed_project_verifies_with_its_originals, PortableProject) {
    succeeded(without_hook);
    shell("mv project renamed");
    BOOST_TEST(verify("renamed/outputs/latest").summary() == "ok");
}

BOOST_FIXTURE_TEST_CASE(with_the_hook_the_originals_may_change_or_go, PortableProject) {
    const Path run = succeeded(with_hook);

    write("project/data/input.txt", "edited");
    BOOST_TEST(verify(run).summary() == "ok");
    BOOST_TEST(run_fields(with_hook).count("succeeded") == 1, "reuse looks at today's bytes");

    remove_tree(path("project/data"));
    BOOST_TEST(verify(run).summary() == "ok");
}

BOOST_FIXTURE_TEST_CASE(without_a_complete_map_the_originals_are_needed, PortableProject) {
    const std::map<std::string, std::string> needs = {
        {without_hook, "the route sample.bare/1 has no retainedInputs hook"},
        {std::string(with_hook) + "vouch: none", "hook of sample.kept/1 leaves out data/input.txt"},
        {"version: sample.kept/1\ninput: {path: data/input.txt, retain: false}",
         "`retain: false`"}};
    const std::string original = resolved_path(path("project/data/input.txt")).string();

    for (const auto& [fields, need] : needs) {
        BOOST_TEST_CONTEXT(fields) {
            write(original, "twelve bytes");
            const Path run = succeeded(fields);
            BOOST_TEST(verify(run).summary() == "ok");

            write(original, "twelve BYTES");
            BOOST_TEST(verify(run).summary() == "SOURCE_CHANGED " + original);

            remove_tree(original);
            const VerifyReply reply = verify(run);
            BOOST_TEST(reply.summary() == "SOURCE_MISSING " + original);
            BOOST_TEST(
                contains(reply.faults.at(0).message, "the source data/input.txt is missing"));
            BOOST_TEST(contains(reply.faults.at(0).message, need));

            remove_tree(path("copy"));
            BOOST_TEST(contains(export_ok(run, "copy").err, need));
            BOOST_TEST(verify("copy").status == 1);

            write("elsewhere/data/input.txt", "twelve bytes");
            BOOST_TEST(verify("copy", {"--sources", "elsewhere"}).summary() == "ok");
        }
    }
}

BOOST_FIXTURE_TEST_CASE(no_route_has_originals_read_for_someone_elses_run, PortableProject) {
    for (const std::string& fields :
         {std::string(without_hook), std::string(with_hook) + "vouch: none"}) {
        env["XDG_STATE_HOME"] = path("maker").string();
        const Path run = succeeded(fields);

        env["XDG_STATE_HOME"] = path("reader").string();
        BOOST_TEST(verify(run).summary() == "SOURCE_UNREAD data/input.txt");
        BOOST_TEST(verify(run, {"--sources", "project"}).summary() == "ok");
    }
}

BOOST_FIXTURE_TEST_CASE(a_hook_that_vouches_for_other_bytes_is_a_fault, PortableProject) {
    const VerifyReply reply = verify(succeeded(std::string(with_hook) + "vouch: wrongly"));
    BOOST_TEST(reply.summary() == "RECHECK_FAILED nodes/kept/trace.json");
    BOOST_TEST(contains(reply.faults.at(0).message, "retainedInputs gives data/input.txt"));
}

BOOST_FIXTURE_TEST_CASE(a_recorded_path_never_leads_to_the_old_place, PortableProject) {
    const RunReply run = run_fields(with_hook, {"--work-dir", "scratch"});
    const Path recorded = run.output("kept", "receipt.txt");
    BOOST_TEST_REQUIRE(is_within(recorded.string(), resolved_path(path("scratch")).string()));

    // The value is the size of the file that the path leads to.
    write(recorded, "a decoy of another size");
    export_ok(run.directory, "copy");
    BOOST_TEST(verify("copy", {"--strict"}).summary() == "ok");

    write(recorded, "twelve bytes");
    remove_tree(path("copy/nodes/kept/outputs/copy.txt"));
    BOOST_TEST(verify("copy").summary() == "FILE_MISSING nodes/kept/outputs/copy.txt");
}

BOOST_FIXTURE_TEST_CASE(a_recorded_path_outside_the_step_is_refused, PortableProject) {
    for (const std::string& receipt : {path("project/data/input.txt").string(),
                                       std::string("../copy.txt"), std::string("unknown.txt")}) {
        const RunReply run = run_fields(std::string(with_hook) + "receipt: " + receipt);
        BOOST_TEST(run.fault().code == "INVALID_RECORDED_PATH");
        BOOST_TEST(verify(run.directory).summary() == "ok");
    }
}

BOOST_FIXTURE_TEST_CASE(a_damaged_run_gives_no_complete_export, PortableProject) {
    const Path run = succeeded(with_hook);
    const std::string file = "nodes/kept/outputs/copy.txt";
    replace(run / file, "damaged");

    const Finished refused = tenon({"export", run.string(), "copy"});
    BOOST_TEST(refused.status == 1);
    BOOST_TEST(contains(refused.err, file + " has changed"));

    replace(path("copy") / file, "twelve bytes");
    BOOST_TEST(verify("copy").summary() == "EXPORT_INCOMPLETE .schema-export-incomplete");
    BOOST_TEST(tenon({"export", "copy", "again"}).status == 1);

    replace(run / "run.schema.json", "damaged");
    BOOST_TEST(
        contains(tenon({"export", run.string(), "again"}).err, "run.schema.json has changed"));
    BOOST_TEST(!exists("again"));
}

BOOST_FIXTURE_TEST_CASE(export_refuses_a_destination_that_exists, PortableProject) {
    const Path run = succeeded(with_hook);

    BOOST_TEST(contains(tenon({"export", run.string(), "project"}).err, "the destination exists"));
}

BOOST_FIXTURE_TEST_CASE(a_path_that_cannot_be_used_is_refused_by_name, PortableProject) {
    const std::string run = succeeded(with_hook).string();
    shell("cp -r project $'\\xe9'; mkfifo pipe");

    const std::vector<std::pair<std::vector<std::string>, std::string>> refusals = {
        {{"run", "\xE9/flow.yaml"}, "is not UTF-8"},
        {{"run", "project/flow.yaml", "-o", "\xE9"}, "is not UTF-8"},
        {{"run", "project/flow.yaml", "--work-dir", "\xE9"}, "is not UTF-8"},
        {{"verify", "\xE9/outputs/latest"}, "is not UTF-8"},
        {{"replay", run, "-o", "\xE9/kept"}, "is not UTF-8"},
        {{"export", run, "\xE9/copy"}, "is not UTF-8"},
        {{"run", "project/flow.yaml", "--inputs", "pipe"}, "pipe is not a regular file"}};

    for (const auto& [words, message] : refusals) {
        const Finished refused = tenon(words);
        BOOST_TEST(refused.status == 2);
        BOOST_TEST(contains(refused.err, message));
    }
}

BOOST_FIXTURE_TEST_CASE(any_directory_with_references_can_be_exported, PortableProject) {
    write("schema.json", R"({"properties": {"version": {"const": "acme/1"}}})");
    tenon({"store", "capture", "root/job", "--input", "schema.json", "--route", "acme/1"});

    write("root/job/notes.txt", "kept");
    export_ok("root/job", "copy");
    export_ok("root/job", "copy.zip");
    remove_tree(path("root"));
    BOOST_TEST(contains(tenon({"store", "read", "copy/schema.snapshot.json"}).out, "acme/1"));
    BOOST_TEST(shell("unzip -q copy.zip -d unpacked; diff -r copy unpacked || true") == "");
}

BOOST_AUTO_TEST_SUITE_END()
