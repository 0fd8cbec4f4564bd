#include <fmt/format.h>

#include "flow.hpp"
#include "tenon/sdk/text.hpp"
#include "tenon/support/sanitizers.hpp"

using namespace tenon;
using namespace tenon::test;

namespace {

struct CachedFlow : Flow {
    /// Changes the document but no key, so that the last run is no longer up to date.
    void touch_document() const { shell("echo '# again' >> flow.yaml"); }
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(cache_tests, CachedFlow)

BOOST_AUTO_TEST_CASE(damage_to_any_file_of_an_entry_is_explained_and_recomputed) {
    define({{"a", "echo said; echo warned >&2; echo result > out"}});
    run_ok();
    const std::string files = shell("cd outputs/cache/*/; find . -type f");
    BOOST_TEST(split_lines(files).size() == 7U);

    for (const std::string_view file : split_lines(files)) {
        for (const char* damage : {"printf X | dd of={0} bs=1 seek=2 conv=notrunc", "rm {0}"}) {
            BOOST_TEST_CONTEXT(damage << ' ' << file) {
                shell(fmt::format("cd outputs/cache/*/; chmod u+w {}; ", file) +
                      fmt::format(fmt::runtime(damage), file));
                touch_document();

                BOOST_TEST(executed() == "a");
                BOOST_TEST(contains(reasons("a"), "the cache entry is damaged"));
                BOOST_TEST(out("a") == "result\n");
            }
        }
    }

    require_verifies(path("outputs/latest"));
    touch_document();
    BOOST_TEST(executed() == "");
}

BOOST_AUTO_TEST_CASE(a_run_with_a_damaged_output_is_not_up_to_date) {
    define({{"a", "echo result > out"}});
    run_ok();
    run_ok();
    write("outputs/latest/nodes/a/outputs/out", "RESULT\n");

    const RunReply again = run_ok();

    BOOST_TEST(!again.up_to_date());
    BOOST_TEST(again.cases_with("cached") == "a");
    BOOST_TEST(out("a") == "result\n");
}

BOOST_AUTO_TEST_CASE(a_step_that_writes_to_its_inputs_changes_no_source_cache_or_evidence) {
    write("in.txt", "source");
    write("data/inner.txt", "inner");
    define({{"a", "echo made > out"},
            {"b", "for f in in made data/inner.txt; do echo more >> $f; done; cp in out",
             R"(files: {in: in.txt, data: data, made: "${{ nodes.a.outputs.out }}"})"}});

    require_verifies(run_ok().directory);

    BOOST_TEST(read("in.txt") == "source");
    BOOST_TEST(read("data/inner.txt") == "inner");
    BOOST_TEST(out("a") == "made\n");
    BOOST_TEST(tenon({"cache", "verify"}).status == 0);
    BOOST_TEST(shell("stat -c %h in.txt") == "1\n");
}

BOOST_AUTO_TEST_CASE(a_retained_input_that_is_changed_during_the_run_is_never_used) {
    const auto with_between = [this](const std::string& script) {
        define({{"a", "echo made > out"},
                {"between", script + "; echo > out", "", "needs: [a]"},
                {"b", "cp in out", R"(files: {in: "${{ nodes.a.outputs.out }}"})",
                 "needs: [between]"}});
    };

    with_between("f=../../nodes/a/outputs/out; chmod u+w $f; echo MADE > $f");
    BOOST_TEST(run().fault().code == "INPUT_DAMAGED");

    with_between("true");
    run_ok();
    BOOST_TEST(out("b") == "made\n");
}

BOOST_AUTO_TEST_CASE(a_run_stays_whole_without_the_cache_and_the_other_runs) {
    write("in.txt", "source");
    define({{"a", "cp in out", "files: {in: in.txt}"}});
    const RunReply first = run_ok();
    touch_document();
    const RunReply second = run_ok();

    const std::string inodes = shell(
        "stat -c %i outputs/run-*/nodes/a/outputs/out outputs/cache/*/outputs/out | uniq -c | "
        "awk '{print $1}'");
    BOOST_TEST(inodes == "1\n2\n");
    BOOST_TEST(shell("stat -c %i outputs/run-*/nodes/a/inputs/*/in.txt | uniq | wc -l") == "1\n");
    BOOST_TEST(second.record("nodes/a/attempts.json").at("attempts").as_array().empty());
    BOOST_TEST(!exists(second.directory / "nodes/a/attempts"));

    shell("rm -rf outputs/cache outputs/.tenon in.txt " + quoted(first.directory));
    require_verifies(second.directory);
}

BOOST_AUTO_TEST_CASE(the_cache_can_be_off_read_only_or_elsewhere) {
    define({{"a", "echo > out"}});

    BOOST_TEST(executed({"--cache", "off"}) == "a");
    BOOST_TEST(executed({"--cache", "off"}) == "a");
    BOOST_TEST(executed({"--cache", "read"}) == "a");
    BOOST_TEST(!exists("outputs/cache"));

    BOOST_TEST(executed({"-o", "one", "--cache-dir", "shared"}) == "a");
    BOOST_TEST(executed({"-o", "two", "--cache-dir", "shared", "--cache", "read"}) == "");
    BOOST_TEST(!exists("one/cache"));
}

BOOST_AUTO_TEST_CASE(an_uncached_node_runs_every_time) {
    define({{"always", "echo 1 > out", "", "cache: false"},
            {"after", "cp in out", R"(files: {in: "${{ nodes.always.outputs.out }}"})"}});
    run_ok();
    BOOST_TEST(executed() == "always");

    write("flow.yaml", "version: tenon.command/1\nshell: echo hello\n");
    run_ok();
    BOOST_TEST(executed() == "command");
    BOOST_TEST(contains(reasons("command"), "no outputs and no values"));
}

BOOST_AUTO_TEST_CASE(a_cache_that_cannot_be_written_fails_the_run_and_keeps_its_evidence) {
    define({{"a", "echo result > out"}});
    write("file", "");

    const RunReply failed = run({"--cache-dir", "file/cache"});

    BOOST_TEST(failed.status == 1);
    BOOST_TEST(contains(failed.fault().message, "file"));
    BOOST_TEST(failed.output("a", "out") == "result\n");
    require_verifies(failed.directory);
}

BOOST_AUTO_TEST_CASE(eight_equal_runs_and_a_prune_share_one_root) {
    write("in.txt", "source");
    define({{"a", "(cat in; echo $N) > out", R"(files: {in: in.txt}, env: {N: "${{ axes.n }}"})"},
            {"b", "cat parts/* > out", R"(files: {parts: "${{ all(nodes.a.outputs.out) }}"})"}},
           "axes: {n: {from: 1, to: 20, step: 1}}");

    std::vector<std::unique_ptr<Process>> runs;
    for (int i = 0; i < 8; ++i) {
        runs.push_back(std::make_unique<Process>(invocation({"run", "flow.yaml", "--json"})));
        BOOST_TEST(tenon({"cache", "prune", "--max-size", "0"}).status == 0);
    }

    for (const std::unique_ptr<Process>& process : runs) {
        const RunReply reply = to_run_reply(process->wait());
        BOOST_TEST_REQUIRE(reply.status == 0, reply.out);
        BOOST_TEST(split_lines(reply.output("b", "out")).size() == 20U);
        require_verifies(reply.directory);
    }
}

BOOST_AUTO_TEST_CASE(a_source_that_is_not_retained_is_keyed_and_checked_afterwards) {
    const std::string in_place = "files: {big: {path: big.bin, retain: false}}";
    write("big.bin", "one");
    define({{"a", "cp big out", in_place}});

    const RunReply first = run_ok();
    const json::value input = first.record("nodes/a/inputs/index.json").at("inputs").at(0);
    BOOST_TEST(input.at("materialization") == "external");
    BOOST_TEST(shell("ls outputs/latest/nodes/a/inputs") == "index.json\n");

    write("big.bin", "two");
    BOOST_TEST(executed() == "a");

    define({{"a", "cp big out; echo three > " + quoted("big.bin"), in_place}});
    BOOST_TEST(run().fault().code == "SOURCE_CHANGED");
}

BOOST_AUTO_TEST_CASE(an_output_is_never_written_into_a_source_that_is_used_in_place) {
    write("big.bin", "one");
    define({{"a", "echo two > out", "files: {out: {path: big.bin, retain: false}}"}});

    BOOST_TEST(contains(run().fault().message, "big.bin, which is used in place"));
    BOOST_TEST(read("big.bin") == "one");
}

BOOST_AUTO_TEST_CASE(an_entry_that_cannot_be_read_is_recomputed) {
    define({{"a", "echo result > out"}});
    run_ok();
    touch_document();

    const std::string tenon = invocation({}).argv.front();
    shell(fmt::format(
        "rm outputs/.tenon/digests; strace -E {} -f -o /dev/null "
        "-P \"$PWD\"/outputs/cache/*/meta.json -e inject=read:error=EIO '{}' run flow.yaml",
        no_leak_check, tenon));

    BOOST_TEST(contains(reasons("a"), "meta.json: Input/output error; it was set aside"));
}

BOOST_AUTO_TEST_SUITE_END()
