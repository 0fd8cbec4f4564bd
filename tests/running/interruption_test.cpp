#include <csignal>

#include <fmt/format.h>

#include "flow.hpp"
#include "tenon/host/run.hpp"
#include "tenon/support/paths.hpp"

using namespace tenon;
using namespace tenon::test;

namespace {

/// `first` finishes, `second` then waits for a file named go, and `third` uses both.
struct InterruptedFlow : Flow {
    explicit InterruptedFlow(const std::string& waiting = "sleep 60 & echo $! > {0}; wait") {
        write("in.txt", "source");
        const std::string second =
            fmt::format("if [ ! -e {} ]; then {}; fi; echo second > out", quoted("go"),
                        fmt::format(fmt::runtime(waiting), quoted("pid")));

        define(
            {{"first", "echo ran >> " + quoted("runs") + "; cp in out", "files: {in: in.txt}"},
             {"second", second, "", "needs: [first]"},
             {"third", "cat a b > out",
              R"(files: {a: "${{ nodes.first.outputs.out }}", b: "${{ nodes.second.outputs.out }}"})"}});
    }

    Finished interrupt(int signal, const std::vector<std::string>& options = {}) const {
        std::vector<std::string> arguments = {"run", "flow.yaml", "--json"};
        arguments.insert(arguments.end(), options.begin(), options.end());

        Process process(invocation(arguments));
        BOOST_TEST_REQUIRE(eventually([&] { return exists("pid") && !read("pid").empty(); }));
        ::kill(process.id(), signal);

        Finished finished = process.wait();
        write("go", "");
        return finished;
    }

    RunReply resume() const {
        return to_run_reply(tenon({"resume", interrupted_run().string(), "--json"}));
    }
};

}  // namespace

BOOST_AUTO_TEST_SUITE(interruption_tests)

BOOST_AUTO_TEST_CASE(no_signal_leaves_a_process_and_the_same_command_goes_on) {
    for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGKILL}) {
        BOOST_TEST_CONTEXT("signal " << signal) {
            const InterruptedFlow flow(
                "(setsid bash -c 'trap \"\" TERM HUP INT; echo $$ > \"$0\"; exec sleep 60' {0} &); "
                "sleep 60");

            const Finished interrupted = flow.interrupt(signal);

            BOOST_TEST(interrupted.status == 128 + signal);
            BOOST_TEST(eventually([&] { return !flow.is_alive("pid"); }));
            BOOST_TEST(flow.executed() == "second third");
        }
    }
}

BOOST_AUTO_TEST_CASE(a_step_ends_even_if_its_worker_is_killed_with_the_coordinator) {
    InterruptedFlow flow("echo $PPID > {0}.worker; sleep 60 & echo $! > {0}; wait");
    flow.env["TMPDIR"] = flow.directory().string();
    Process process(flow.invocation({"run", "flow.yaml"}));
    BOOST_TEST_REQUIRE(eventually([&] { return flow.exists("pid") && !flow.read("pid").empty(); }));

    // Once it is stopped, the coordinator cannot clean up after the worker.
    flow.shell(
        fmt::format("kill -STOP {0}; until grep -q ') T ' /proc/{0}/stat; do sleep 0.01; done; "
                    "kill -KILL $(cat pid.worker) {0}",
                    process.id()));
    process.wait();

    BOOST_TEST(eventually([&] { return !flow.is_alive("pid"); }));
}

BOOST_AUTO_TEST_CASE(a_program_has_time_to_clean_up_though_its_shell_has_died) {
    const InterruptedFlow flow(
        "(trap 'sleep 0.2; touch {0}.tidied; exit' TERM; sleep 60 & echo $! > {0}; wait) | cat");

    flow.interrupt(SIGINT);

    BOOST_TEST(flow.exists("pid.tidied"));
}

BOOST_FIXTURE_TEST_CASE(ctrl_c_seals_the_run_as_cancelled, InterruptedFlow) {
    const RunReply cancelled = to_run_reply(interrupt(SIGINT));

    BOOST_TEST(cancelled.reply.at("status") == "cancelled");
    BOOST_TEST(cancelled.cases_with("succeeded") == "first");
    BOOST_TEST(cancelled.cases_with("cancelled") == "second third");
    BOOST_TEST(!is_alive("pid"));
    BOOST_TEST(!exists("outputs/latest"));
    require_verifies(cancelled.directory);
}

BOOST_AUTO_TEST_CASE(a_cancelled_attempt_is_never_stored_whatever_it_exits_with) {
    const InterruptedFlow flow(
        "trap 'echo partial > out; exit 0' TERM; sleep 60 & echo $! > {0}; wait");

    BOOST_TEST(to_run_reply(flow.interrupt(SIGINT)).count("cancelled") == 2);

    BOOST_TEST(flow.executed() == "second third");
    BOOST_TEST(flow.out("second") == "second\n");
}

BOOST_AUTO_TEST_CASE(resume_continues_in_the_same_directory_without_the_cache) {
    for (const int signal : {SIGINT, SIGKILL}) {
        const InterruptedFlow flow;
        flow.interrupt(signal, {"--cache", "off"});
        const std::string id = flow.interrupted_run().filename().string().substr(8);

        const RunReply resumed = flow.resume();

        BOOST_TEST_REQUIRE(resumed.status == 0, resumed.out);
        BOOST_TEST(resumed.directory.filename() == "run-" + id);
        BOOST_TEST(resumed.count("succeeded") == 2);
        BOOST_TEST(flow.read("runs") == "ran\n");
        BOOST_TEST(flow.out("third") == "sourcesecond\n");
        flow.require_verifies(resumed.directory);
    }
}

BOOST_FIXTURE_TEST_CASE(resume_does_again_what_was_torn, InterruptedFlow) {
    interrupt(SIGKILL, {"--cache", "off"});
    write(interrupted_run() / "nodes/first/outputs/out", "");

    require_verifies(resume().directory);

    BOOST_TEST(read("runs") == "ran\nran\n");
    BOOST_TEST(out("third") == "sourcesecond\n");
}

BOOST_AUTO_TEST_CASE(resume_refuses_a_changed_source_document_or_program) {
    const std::vector<std::pair<std::string, std::string>> changes = {
        {"echo more >> in.txt", "the source in.txt has changed"},
        {"echo '# more' >> flow.yaml", "the document flow.yaml has changed"},
        {"echo '# more' >> bin/cp", "the file bin/cp has changed"}};

    for (const auto& [change, message] : changes) {
        InterruptedFlow flow;
        flow.write_program("bin/cp", "#!/bin/sh\nexec /bin/cp \"$@\"\n");
        flow.env["PATH"] = flow.path("bin").string() + ":/usr/bin:/bin";
        flow.interrupt(SIGKILL);
        flow.shell(change);

        const RunReply refused = flow.resume();

        BOOST_TEST(refused.status == 2);
        BOOST_TEST(refused.fault().code == "RESUME_CHANGED");
        BOOST_TEST(contains(refused.fault().message, message));
    }
}

BOOST_FIXTURE_TEST_CASE(resume_refuses_a_live_run_and_one_that_has_ended, InterruptedFlow) {
    Process process(invocation({"run", "flow.yaml"}));
    BOOST_TEST_REQUIRE(eventually([&] { return exists("pid"); }));
    BOOST_TEST(resume().fault().code == "RUN_LIVE");

    ::kill(process.id(), SIGINT);
    process.wait();
    write("go", "");
    BOOST_TEST(resume().status == 0);

    BOOST_TEST(contains(tenon({"resume", "outputs/latest"}).err, "has ended"));
}

BOOST_FIXTURE_TEST_CASE(ctrl_c_does_not_wait_for_a_retry, Flow) {
    define({{"a", "false", "", "retries: {count: 1, delay: 1h}"}});
    Process process(invocation({"run", "flow.yaml", "--json"}));
    BOOST_TEST_REQUIRE(eventually([&] {
        return !shell("grep -sl attempt_finished outputs/*/run.log.jsonl || true").empty();
    }));

    ::kill(process.id(), SIGINT);

    const RunReply cancelled = to_run_reply(process.wait());
    BOOST_TEST(cancelled.count("cancelled") == 1);
    require_verifies(cancelled.directory);
}

BOOST_FIXTURE_TEST_CASE(a_program_can_run_follow_and_cancel_through_the_library, InterruptedFlow) {
    const host::Host host({.prefix = build_directory()});
    host::Cancellation cancellation;
    std::vector<std::string> ended;

    host::Controls controls{.cancellation = &cancellation};
    controls.listener.case_ended = [&](const parallel::CaseNews& news, const parallel::Progress&) {
        ended.emplace_back(news.node_id);
        cancellation.cancel();
    };
    const host::RunReport cancelled = host::run(host, {.document = path("flow.yaml")}, controls);

    BOOST_TEST((cancelled.status == evidence::RunStatus::cancelled));
    BOOST_TEST(fmt::to_string(fmt::join(ended, " ")) == "first second third");

    write("go", "");
    BOOST_TEST(host::resume(host, *cancelled.run).counts.succeeded == 2);
    BOOST_TEST(host::run(host, {.document = path("flow.yaml")}).up_to_date);
}

BOOST_AUTO_TEST_SUITE_END()
