#include "operations.hpp"

#include <algorithm>
#include <numeric>
#include <random>

#include <boost/test/unit_test.hpp>

#include "exhaustive.hpp"
#include "tenon/sdk/directory.hpp"

namespace tenon::test {
namespace {

constexpr const char* result_file = "nodes/join/outputs/all";

void leave_new(SabotagedProject& /*project*/) {}

void run_once(SabotagedProject& project) {
    project.run_ok();
}

void run_and_edit(SabotagedProject& project) {
    project.run_ok();
    project.edit_source("other");
}

void run_twice(SabotagedProject& project) {
    run_and_edit(project);
    project.run_ok();
}

bool holds_result(const SabotagedProject& project, const Path& file) {
    return project.exists(file) && project.read(file) == project.right_result();
}

bool holds_run(const SabotagedProject& project, const Path& run) {
    return holds_result(project, run / result_file) &&
           project.tenon({"verify", "--strict", run.string()}).status == 0;
}

bool has_run(const SabotagedProject& project) {
    return holds_run(project, "outputs/latest");
}

bool has_export(const SabotagedProject& project) {
    return holds_run(project, "copy");
}

bool has_archive(const SabotagedProject& project) {
    const Scratch unpacked;
    const Invocation unzip{.argv = {"unzip", "-q", "copy.zip", "-d", unpacked.directory().string()},
                           .directory = project.directory()};
    return run_program(unzip).status == 0 && holds_run(project, unpacked.directory());
}

/// Whether `verify` finds nothing unfinished, and has that text in its reply.
bool verifies_with(const SabotagedProject& project, std::string_view text) {
    const Finished verified = project.tenon({"verify", "outputs/latest", "--json"});
    return verified.status == 0 && verified.json().at("warnings").as_array().empty() &&
           verified.out.find(text) != std::string::npos;
}

bool has_promotions(const SabotagedProject& project) {
    return verifies_with(project, "\"promoted\":2") &&
           list_below(project.path("share")).size() == 4 &&
           project.read("share/2/line") ==
               project.read("outputs/latest/nodes/part@n=2/outputs/folder/line");
}

bool has_signature(const SabotagedProject& project) {
    return verifies_with(project, "\"signers\":[\"");
}

/// It lies outside every project, where no power loss reaches it.
std::string new_key(const Scratch& folder) {
    std::string key = folder.path("key.pem").string();
    run_program({.argv = {"openssl", "genpkey", "-algorithm", "ed25519", "-out", key}});
    return key;
}

bool has_empty_cache(const SabotagedProject& project) {
    return project.tenon({"cache", "stats", "--json"}).json().at("entries") == 0;
}

bool has_one_run(const SabotagedProject& project) {
    return finished_runs(project).size() == 1;
}

std::vector<int> calls_to_strike(const Operation& operation, int calls, sabotage_kind kind) {
    constexpr std::size_t quick_share = 2;

    std::vector<int> all(static_cast<std::size_t>(calls));
    std::iota(all.begin(), all.end(), 1);
    if (!is_exhaustive(operation.arguments.front())) {
        std::ranges::shuffle(all, std::mt19937(kind));
        all.resize(std::min(all.size(), quick_share));
    }

    all.push_back(2 * calls);
    return all;
}

}  // namespace

const std::vector<Operation>& operations() {
    static const Scratch keys;
    static const std::vector<Operation> all = {
        {"a first run", {"run", "flow.yaml", "-j", "1"}, leave_new, has_run},
        {"a partly cached run", {"run", "flow.yaml", "-j", "1"}, run_and_edit, has_run},
        {"an export", {"export", "outputs/latest", "copy"}, run_once, has_export},
        {"an archive", {"export", "outputs/latest", "copy.zip"}, run_once, has_archive},
        {"a promotion",
         {"promote", "outputs/latest", "part", "folder", "share/{n}"},
         run_once,
         has_promotions},
        {"a signature",
         {"sign", "outputs/latest", "--key", new_key(keys)},
         run_once,
         has_signature},
        {"a prune", {"cache", "prune", "--max-size", "0"}, run_once, has_empty_cache},
        {"a removal", {"remove", "outputs/latest"}, run_twice, has_one_run}};
    return all;
}

void for_each_strike(
    sabotage_kind kind,
    const std::function<void(const SabotagedProject&, const Operation&, const Struck&)>& examine) {
    for (const Operation& operation : operations()) {
        SabotagedProject rehearsal;
        operation.prepare(rehearsal);
        const Struck unharmed = rehearsal.sabotaged(operation.arguments, kind, 0);
        BOOST_TEST_REQUIRE(unharmed.status == 0, unharmed.err);
        BOOST_TEST_REQUIRE(unharmed.calls > 0);
        BOOST_TEST_MESSAGE(operation.name << ": " << unharmed.calls << " calls");

        for (const int call : calls_to_strike(operation, unharmed.calls, kind)) {
            SabotagedProject project;
            operation.prepare(project);
            const Struck struck = project.sabotaged(operation.arguments, kind, call);

            BOOST_TEST_CONTEXT(operation.name << ", call " << call << ": " << struck.call) {
                examine(project, operation, struck);
            }
        }
    }
}

void check_recovery(const SabotagedProject& project, const Operation& operation) {
    for (const Path& run : finished_runs(project)) {
        const Finished verified = project.tenon({"verify", "--strict", run.string()});
        BOOST_TEST(verified.status == 0, "a finished run does not verify: " << verified.err);
    }

    if (!operation.is_done(project)) {
        const Finished again = project.tenon(operation.arguments);
        BOOST_TEST(again.status == 0, "the same command fails: " << again.err);
        BOOST_TEST(operation.is_done(project));
    }

    // Without the runs, nothing is up to date, and each case must come from the cache or be made.
    for (const Path& run : finished_runs(project)) {
        remove_tree(run);
    }
    const Finished last = project.tenon({"run", "flow.yaml"});
    BOOST_TEST((last.status == 0 && has_run(project)), "the next run is wrong: " << last.err);
}

}  // namespace tenon::test
