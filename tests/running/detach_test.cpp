#include <fmt/format.h>

#include "flow.hpp"

using namespace tenon;
using namespace tenon::test;

namespace {

struct DetachedFlow : Flow {
    DetachedFlow() {
        define({{"first", "echo > out"},
                {"second",
                 fmt::format("echo begun; echo $$ > {}; until [ -e {} ]; do sleep 0.05; done; "
                             "echo ended; echo > out",
                             quoted("pid"), quoted("go")),
                 "", "needs: [first], timeout: 60s"}});
    }

    void await_second() const {
        BOOST_TEST_REQUIRE(eventually([&] { return exists("pid") && !read("pid").empty(); }));
    }
};

}  // namespace

BOOST_AUTO_TEST_SUITE(detach_tests)

BOOST_AUTO_TEST_CASE(a_detached_run_lets_go_of_its_streams_and_keeps_answering_to_its_first_name) {
    const DetachedFlow flow;
    const std::string program = flow.invocation({}).argv.front();
    const json::value reply = parse_json(
        flow.shell(fmt::format("'{}' run flow.yaml --detach --json 2>&1 5>&1 | cat", program)));
    BOOST_TEST(reply.at("status") == "running");

    const std::string run(reply.at("run").as_string());
    Process following(flow.invocation({"logs", run, "second", "-f"}));
    flow.await_second();
    flow.write("go", "");
    BOOST_TEST(following.wait().out == "begun\nended\n");

    const Path log = reply.at("log").as_string().c_str();
    BOOST_TEST_REQUIRE(
        eventually([&] { return flow.read(log).find("\"counts\"") != std::string::npos; }));
    flow.require_verifies(run);
    BOOST_TEST(contains(flow.tenon({"cancel", run}).out, "it has ended already"));

    flow.run_ok();
    BOOST_TEST(flow.run_ok({"--detach"}).up_to_date());
    BOOST_TEST(flow.tenon({"remove", run}).status == 0);
    BOOST_TEST(!flow.exists(log));
}

BOOST_AUTO_TEST_CASE(cancel_returns_once_the_run_has_stopped_and_resume_can_detach_again) {
    const DetachedFlow flow;
    const RunReply detached = flow.run_ok({"--detach"});
    const std::string run = detached.directory.string();
    flow.await_second();

    const Finished cancelled = flow.tenon({"cancel", run, "--json"});
    BOOST_TEST(cancelled.json().at("was_running") == true);
    BOOST_TEST(!flow.is_alive("pid"));
    BOOST_TEST(detached.cases_with("cancelled") == "second");
    BOOST_TEST(contains(flow.tenon({"cancel", run}).out, "it is not running"));

    flow.write("go", "");
    BOOST_TEST(contains(flow.tenon({"resume", run, "--detach"}).out, "running: outputs/run.tmp-"));
    BOOST_TEST_REQUIRE(eventually([&] { return flow.exists("outputs/latest"); }));
    flow.require_verifies(run);
}

BOOST_AUTO_TEST_CASE(what_is_refused_is_refused_before_detaching) {
    Flow flow;
    flow.define({{"a", "echo > out", "", "tiemout: 1s"}});
    const RunReply misspelt = flow.run({"--detach"});
    BOOST_TEST(misspelt.status == 2);
    BOOST_TEST(misspelt.fault().code == "UNKNOWN_KEY");

    flow.shell("mkdir bin; ln -s /bin/bash bin");
    flow.env["PATH"] = flow.path("bin").string();
    flow.define({{"a", "echo > out", "", "executor: slurm"}});
    const RunReply without_slurm = flow.run({"--detach"});
    BOOST_TEST(without_slurm.status == 2);
    BOOST_TEST(without_slurm.fault().code == "SLURM_MISSING");
    BOOST_TEST(!flow.exists("outputs"));

    BOOST_TEST(flow.executed({"--executor", "local"}) == "a");
}

BOOST_AUTO_TEST_SUITE_END()
