#include <set>

#include "evidence_project.hpp"
#include "tenon/evidence/seal.hpp"
#include "tenon/sdk/directory.hpp"
#include "tenon/support/checks.hpp"

using namespace tenon;
using namespace tenon::test;

BOOST_AUTO_TEST_SUITE(records_tests)

namespace {

/// Edits runs as someone would who knows about the seal and the manifest's fingerprints.
struct ResealedRun : EvidenceProject {
    Path original = run_varied_workflow().directory;
    Path edited = original.parent_path() / "run-edited";

    void start_again() const {
        remove_tree(edited);
        shell("cp -r outputs/latest/ outputs/run-edited");
    }

    /// Replaces the first occurrence.
    void edit(const std::string& file, const std::string& from, const std::string& to) const {
        std::string text = read(edited / file);
        const std::size_t place = text.find(from);
        BOOST_TEST_REQUIRE(place != std::string::npos, file << " lacks " << from);
        replace(edited / file, text.replace(place, from.size(), to));
    }

    void refresh_fingerprint(const std::string& file) const {
        const auto entry = [&](const Path& run) {
            return '"' + file + "\": \"" + Digest::of(read(run / file)).hex();
        };
        if (read(edited / "manifest.json").find(entry(original)) != std::string::npos) {
            edit("manifest.finalized.json", entry(original), entry(edited));
        }
    }

    void reseal(std::set<std::string> files = {}) const {
        replace(edited / "manifest.json", read(edited / "manifest.finalized.json"));

        for (const evidence::SealedFile& file : evidence::parse_seal(read(edited / "SHA256SUMS"))) {
            files.insert(file.path);
        }

        std::string seal;
        for (const std::string& file : files) {
            if (exists(edited / file)) {
                evidence::append_seal_line(seal, file, Digest::of(read(edited / file)));
            }
        }
        replace(edited / "SHA256SUMS", seal);
    }
};

struct RecordEdit {
    std::string file;
    std::string from;
    std::string to;
    std::string expected;
};

}  // namespace

BOOST_FIXTURE_TEST_CASE(an_edit_under_a_new_seal_still_breaks_another_record, ResealedRun) {
    const std::string make = "nodes/make@n=1/";
    const std::string use = "nodes/use@n=1/";
    const std::string mismatch = "RECORD_MISMATCH ";

    const std::vector<RecordEdit> edits = {
        {"results.csv", "status", "status", "ok"},
        {use + "outputs/used.txt", "1", "2", mismatch + use + "outputs/used.txt"},
        {make + "inputs/_sources/seed.txt", "seed", "weed",
         mismatch + make + "inputs/_sources/seed.txt"},
        {make + "stdout.log", "making", "faking", mismatch + make + "stdout.log"},
        {make + "attempts/1/stdout.log", "making", "faking",
         mismatch + make + "attempts/1/stdout.log"},
        {make + "resolved_params.json", "making", "faking", mismatch + make + "authored.json"},
        {make + "trace.json", "\"twice\": 2", "\"twice\": 3",
         "RECHECK_FAILED " + make + "trace.json"},
        {make + "trace.json", "env.N", "env.M", mismatch + make + "trace.json"},
        {make + "trace.json", "\"node_id\": \"make@n=1", "\"node_id\": \"make@n=2",
         mismatch + make + "trace.json"},
        {make + "trace.json", "\"succeeded\"", "\"cached\"", mismatch + make + "attempts.json"},
        {make + "trace.json", "tenon.trace/1", "tenon.trace/9",
         "INVALID_RECORD " + make + "trace.json"},
        {"nodes/make@n=2/trace.json", "\"failed\"", "\"succeeded\"", mismatch + "plan.json"},
        {use + "outputs/index.json", "\"name\": \"used\"", "\"name\": \"other\"",
         mismatch + use + "outputs/index.json"},
        {use + "outputs/index.json", "\"path\": \"used.txt\"", "\"path\": \"../../../../seed.txt\"",
         mismatch + use + "outputs/index.json"},
        {use + "inputs/index.json", "\"source_output\": \"tree\"", "\"source_output\": \"bush\"",
         mismatch + "lineage.snapshot.json"},
        {use + "inputs/index.json", "\"source_fingerprint\"", "\"unknown\"",
         mismatch + use + "inputs/index.json"},
        {use + "inputs/index.json", "\"name\": \"tree\"", "\"name\": \"../tree\"",
         mismatch + use + "inputs/index.json"},
        {use + "inputs/index.json", "\"path\": \"make@n=1/tree\"",
         "\"path\": \"../../make@n=1/outputs/tree\"", mismatch + use + "inputs/index.json"},
        {"plan.json", "\"failed\"", "\"skipped\"", mismatch + "plan.json"},
        {"plan.json", "use@n=2", "use@n=3", mismatch + "nodes/use@n=3"},
        {"lineage.snapshot.json", "seed.txt", "weed.txt", mismatch + "lineage.snapshot.json"},
        {"verification.json", "true", "false", mismatch + "verification.json"},
        {"outputs/index.json", "\"promotable\": false", "\"promotable\": true",
         mismatch + "outputs/index.json"},
        {"documents/flow.yaml", "making", "faking", mismatch + "documents/flow.yaml"},
        {"provenance.json", "\"samples\"", "\"others\"", mismatch + "provenance.json"},
        {"manifest.finalized.json", "\"failed\": 2", "\"failed\": 0",
         mismatch + "manifest.finalized.json"},
        {"authored.json", "\"retries\"", "\"retriez\"", "SCHEMA_REJECTS_DOCUMENT authored.json"},
        {use + "schema.snapshot.json", "\"command\"", "\"other\"",
         "INVALID_SCHEMA_SNAPSHOT " + use + "schema.snapshot.json"},
        {use + "schema.snapshot.json", "../../..", "../../../..",
         "INVALID_SCHEMA_SNAPSHOT " + use + "schema.snapshot.json"},
    };

    for (const RecordEdit& change : edits) {
        BOOST_TEST_CONTEXT(change.file << ": " << change.to) {
            start_again();
            edit(change.file, change.from, change.to);
            refresh_fingerprint(change.file);
            reseal();
            BOOST_TEST(verify(edited).summary() == change.expected);
        }
    }
}

BOOST_FIXTURE_TEST_CASE(the_manifest_holds_the_other_records_at_the_top, ResealedRun) {
    start_again();
    edit("results.csv", "failed", "succeeded");
    reseal();
    BOOST_TEST(verify(edited).summary() == "RECORD_MISMATCH results.csv");
}

BOOST_FIXTURE_TEST_CASE(parameters_are_held_to_the_retained_and_the_installed_schema, ResealedRun) {
    start_again();
    for (const char* file : {"nodes/use@n=1/resolved_params.json", "nodes/use@n=1/authored.json"}) {
        edit(file, "\"shell\"", "\"shelf\"");
    }
    reseal();
    BOOST_TEST(verify(edited).summary() == "SCHEMA_REJECTS_DOCUMENT nodes/use@n=1/authored.json");

    edit("nodes/use@n=1/trace.json", "\"schema_snapshot\"", "\"unknown\"");
    remove_tree(edited / "nodes/use@n=1/schema.snapshot.json");
    reseal();
    const VerifyReply reply = verify(edited);
    BOOST_TEST(reply.summary() == "RECHECK_FAILED nodes/use@n=1/trace.json");
    BOOST_TEST(contains(reply.faults.at(0).message, "its schema refuses the parameters"));
}

BOOST_FIXTURE_TEST_CASE(the_graph_has_each_node_as_it_was_written, ResealedRun) {
    const json::value graph = parse_json(read(original / "graph.snapshot.json"));
    const json::value document = parse_json(read(original / "authored.json"));
    BOOST_TEST(graph.at("nodes").as_array().size() == 5);

    for (const json::value& node : graph.at("nodes").as_array()) {
        const std::string_view name = node.at("name").as_string();
        if (name == "inner.copy") {
            BOOST_TEST(!node.as_object().contains("authored"));
        } else {
            BOOST_TEST(compact_json(node.at("authored")) ==
                       compact_json(document.at("nodes").at(name)));
        }
    }
}

BOOST_FIXTURE_TEST_CASE(a_line_of_the_seal_neither_admits_nor_excuses_a_file, ResealedRun) {
    start_again();
    write(edited / "nodes/inner/extra", "mine");
    remove_tree(edited / "nodes/fail/attempts/1/stderr.log");
    reseal({"nodes/inner/extra"});
    BOOST_TEST(verify(edited).summary() ==
               "FILE_MISSING nodes/fail/attempts/1/stderr.log, FILE_ADDED nodes/inner/extra");

    start_again();
    remove_tree(edited / "nodes/fail");
    reseal();
    BOOST_TEST(verify(edited).summary() == "RECORD_MISMATCH nodes/fail");
}

BOOST_FIXTURE_TEST_CASE(a_seal_cannot_name_a_file_outside_the_run, ResealedRun) {
    start_again();
    replace(edited / "SHA256SUMS", Digest::of("seed\n").hex() + "  ../../seed.txt\n");
    BOOST_TEST(verify(edited).summary() == "SEAL_INVALID SHA256SUMS");
}

BOOST_AUTO_TEST_SUITE_END()
