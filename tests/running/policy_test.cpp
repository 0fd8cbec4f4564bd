#include <fmt/format.h>

#include "flow.hpp"

// Failures, timeouts, retries and resources.

using namespace tenon;
using namespace tenon::test;

BOOST_FIXTURE_TEST_SUITE(policy_tests, Flow)

BOOST_AUTO_TEST_CASE(each_status_stays_distinct_in_every_record) {
    define({{"cached", "echo cached > out"}});
    run_ok();
    define({{"cached", "echo cached > out"},
            {"succeeded", "echo > out"},
            {"failed", "false", "", "allow_failure: true"},
            {"skipped", "echo > out", "", "needs: [failed]"},
            {"timed_out", "sleep 60", "", "timeout: 100ms"},
            {"cancelled", "sleep 60"}});

    const RunReply reply = run({"-j", "1", "--fail-fast"});

    BOOST_TEST(reply.status == 1);
    BOOST_TEST(reply.reply.at("status") == "failed");
    BOOST_TEST(reply.record("manifest.json").at("counts") == reply.reply.at("counts"));
    require_verifies(reply.directory);

    for (const char* record : {"plan.json", "observability.timeline.json"}) {
        const json::value listed = reply.record(record);
        BOOST_TEST(listed.at("cases").as_array().size() == 6U);
        for (const json::value& item : listed.at("cases").as_array()) {
            const std::string id(item.at("node_id").as_string());
            BOOST_TEST(item.at("status") == reply.trace(id).at("status"));
        }
    }
}

BOOST_AUTO_TEST_CASE(independent_nodes_go_on_after_a_failure) {
    define({{"a", "false"},
            {"b", "cp in out", R"(files: {in: "${{ nodes.a.outputs.out }}"})"},
            {"c", "echo > out"}});

    const RunReply reply = run({"-j", "1"});

    BOOST_TEST(reply.status == 1);
    BOOST_TEST(reply.cases_with("succeeded") == "c");
    BOOST_TEST(reasons("b") == "a failed");
    BOOST_TEST(shell("ls outputs/latest/nodes/b") == "trace.json\n");
    BOOST_TEST(!run().up_to_date());
}

BOOST_AUTO_TEST_CASE(fail_fast_cancels_the_rest_and_skips_what_needed_the_failure) {
    define({{"a", "until [ -s " + quoted("pid") + " ]; do sleep 0.01; done; false"},
            {"b", "cat parts/* > out", R"(files: {parts: ["${{ nodes.a.outputs.out }}"]})"},
            {"c", "echo $$ > " + quoted("pid") + "; exec sleep 60"},
            {"d", "echo > out", "", "needs: [c]"}});

    const RunReply reply = run({"-j", "2", "--fail-fast"});

    BOOST_TEST(reply.cases_with("failed") == "a");
    BOOST_TEST(reply.cases_with("skipped") == "b");
    BOOST_TEST(reply.cases_with("cancelled") == "c d");
    BOOST_TEST(!is_alive("pid"));
    BOOST_TEST(reply.directory.filename().string().starts_with("run-"));
    require_verifies(reply.directory);
}

BOOST_AUTO_TEST_CASE(allow_failure_covers_a_share_of_the_cases) {
    const auto allowing = [this](const char* share) {
        define({{"a", "test $N -gt 2; echo > out", R"(env: {N: "${{ axes.n }}"})",
                 fmt::format("allow_failure: {}", share)}},
               "axes: {n: {from: 1, to: 10, step: 1}}");
        return run();
    };

    const RunReply allowed = allowing("20%");
    BOOST_TEST(allowed.status == 0);
    BOOST_TEST(allowed.count("failed") == 2);
    BOOST_TEST(!allowing("20%").up_to_date());

    BOOST_TEST(allowing("19%").status == 1);
    BOOST_TEST(allowing("true").status == 0);
}

BOOST_AUTO_TEST_CASE(a_timeout_ends_the_whole_tree_even_if_it_ignores_term) {
    define({{"a", "trap '' TERM; setsid sleep 60 & echo $! > " + quoted("pid") + "; wait", "",
             "timeout: 1s"}});

    const RunReply reply = run();

    BOOST_TEST(reply.count("timed_out") == 1);
    BOOST_TEST(reply.fault().code == "TIMEOUT");
    BOOST_TEST(!is_alive("pid"));
    require_verifies(reply.directory);
}

BOOST_AUTO_TEST_CASE(retries_start_afresh_wait_longer_each_time_and_are_all_recorded) {
    define({{"a",
             "test ! -e left; touch left; date +%s%3N >> " + quoted("tries") + "; n=$(wc -l < " +
                 quoted("tries") + "); echo try $n; test $n = 3; echo > out",
             "", "retries: {count: 5, delay: 100ms, backoff: 3}, observe: false"}});

    const RunReply reply = run_ok();

    const json::value attempts = reply.record("nodes/a/attempts.json").at("attempts");
    BOOST_TEST(attempts.as_array().size() == 3U);
    BOOST_TEST(attempts.at(1).at("status") == "failed");
    BOOST_TEST(read(reply.directory / "nodes/a/attempts/1/stdout.log") == "try 1\n");
    BOOST_TEST(read(reply.directory / "nodes/a/stdout.log") == "try 3\n");
    BOOST_TEST(!exists(reply.directory / "nodes/a/work"));
    BOOST_TEST(
        shell("awk 'NR > 1 {print ($1 - last >= (NR == 2 ? 100 : 300))} {last = $1}' tries") ==
        "1\n1\n");
    require_verifies(reply.directory);
}

BOOST_AUTO_TEST_CASE(a_step_that_kills_its_worker_fails_alone) {
    define({{"a", "kill -9 $PPID; sleep 60"}, {"b", "echo > out"}});

    const RunReply reply = run({"-j", "1"});

    BOOST_TEST(reply.fault().code == "PLUGIN_CRASHED");
    BOOST_TEST(reply.cases_with("succeeded") == "b");
    require_verifies(reply.directory);
}

BOOST_AUTO_TEST_CASE(resources_bound_what_runs_at_once) {
    const std::string counting = "mkdir -p " + quoted("now") + "; cd " + quoted("now") +
                                 "; touch $$; sleep 0.1; ls | wc -l > \"$OLDPWD/out\"; rm $$";
    const auto most_at_once = [&](const std::string& resources, std::vector<std::string> options) {
        define({{"a", counting, "", "each: [n], cache: false, resources: " + resources}},
               "axes: {n: [1, 2, 3, 4, 5]}");
        options.insert(options.end(), {"-j", "4"});
        run_ok(options);
        return std::stoi(shell("cat outputs/latest/nodes/*/outputs/out | sort -n | tail -1"));
    };

    BOOST_TEST(most_at_once("{cpus: 2}", {}) <= 2);
    BOOST_TEST(most_at_once("{cpus: 2, tasks: 8}", {}) == 1);
    BOOST_TEST(most_at_once("{named: {licence: 1}}", {"--resource", "licence=1"}) == 1);
    BOOST_TEST(most_at_once("{memory: 600M}", {"--resource", "memory=1G"}) == 1);
}

BOOST_AUTO_TEST_CASE(cases_run_side_by_side_each_with_its_own_gpu) {
    define({{"a",
             "cd " + quoted(".") +
                 "; touch gpu$CUDA_VISIBLE_DEVICES; until [ -e gpu0 -a -e gpu1 -a -e gpu2 ]; do "
                 "sleep 0.01; done; echo > \"$OLDPWD/out\"",
             "", "each: [n], resources: {gpus: 1}, timeout: 30s"}},
           "axes: {n: [1, 2, 3]}");

    BOOST_TEST(run({"-j", "3", "--resource", "gpus=3"}).count("succeeded") == 3);
}

BOOST_AUTO_TEST_CASE(gpus_are_taken_from_those_that_the_caller_was_given) {
    env["CUDA_VISIBLE_DEVICES"] = "5,3,7";
    define({{"a", "echo $CUDA_VISIBLE_DEVICES > out", "", "resources: {gpus: 2}"}});

    run_ok({"--resource", "gpus=2"});

    BOOST_TEST(out("a") == "5,3\n");
}

BOOST_AUTO_TEST_CASE(only_runs_a_case_and_what_it_depends_on) {
    define({{"a", "echo $N > out", R"(env: {N: "${{ axes.n }}"})"},
            {"b", "cp in out", R"(files: {in: "${{ nodes.a.outputs.out }}"})"},
            {"c", "echo > out"}},
           "axes: {n: [1, 2]}");

    BOOST_TEST(executed({"--only", "b@n=2"}) == "a@n=2 b@n=2");
    require_verifies(path("outputs/latest"));
    BOOST_TEST(executed() == "a@n=1 b@n=1 c");
}

BOOST_AUTO_TEST_CASE(a_node_may_build_the_program_of_one_that_needs_it) {
    write("flow.yaml", fmt::format(R"(version: tenon.workflow/1
nodes:
  build:
    route: tenon.command/1
    with: {{shell: "cp /bin/echo {}"}}
  use:
    route: tenon.command/1
    needs: [build]
    with: {{argv: [./tool, built], stdout: out, outputs: {{out: out}}}}
)",
                                   quoted("tool")));

    run_ok();
    BOOST_TEST(out("use") == "built\n");
}

BOOST_AUTO_TEST_CASE(plan_mentions_a_secret_that_is_not_set) {
    Flow flow;
    flow.env["SET_TOKEN"] = "x";
    flow.define({{"a", "echo > out", "", "secrets: [SET_TOKEN, UNSET_TOKEN]"}});

    BOOST_TEST(
        contains(flow.tenon({"plan", "flow.yaml"}).out, "the secret UNSET_TOKEN is not set"));
    BOOST_TEST(flow.tenon({"plan", "flow.yaml", "--json"}).json().at("missing_secrets") ==
               json::array{"UNSET_TOKEN"});
}

BOOST_AUTO_TEST_CASE(the_logs_of_a_nested_workflow_s_node_are_those_of_the_nodes_inside) {
    const Flow flow;
    flow.define({{"x", "echo x$N; echo > out", "env: {N: '${{ inputs.n }}'}"},
                 {"y", "echo y; echo > out", "", "needs: [x]"}},
                "inputs: {n: 0}");
    flow.write("top.yaml", R"(
version: tenon.workflow/1
axes: {n: [1, 2]}
nodes: {part: {workflow: flow.yaml, with: {n: "${{ axes.n }}"}}})");
    flow.run_ok({}, "top.yaml");

    const Finished all = flow.tenon({"logs", "outputs/latest", "part"});
    BOOST_TEST(all.out == "x1\nx2\ny\n");
    BOOST_TEST(contains(all.err, "== part.x@n=2 stdout.log"));
    BOOST_TEST(flow.tenon({"logs", "outputs/latest", "part@n=2"}).out == "x2\ny\n");
}

BOOST_AUTO_TEST_SUITE_END()
