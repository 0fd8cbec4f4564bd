#include <csignal>

#include "cluster.hpp"
#include "tenon/sdk/directory.hpp"

using namespace tenon;
using namespace tenon::test;

namespace {

/// Its cases begin, and end once there is a file named go.
struct WaitingProject : ClusterProject {
    explicit WaitingProject(int cases) {
        write("in.txt", "source\n");
        sweep(cases,
              fmt::format(R"(echo "begun $N"; echo "$N" >> "$HERE/ran"; mkdir -p "$HERE/begun/$N"
            {} echo "ended $N"; cp in out)",
                          until_go));
        shell("sed -i 's/outputs:/files: {in: in.txt}, &/' flow.yaml");
    }

    /// Starts a run, and signals it once that many cases have begun.
    Finished interrupt(int signal, std::size_t begun) const {
        Process running(submission());
        await_files("begun", begun);
        ::kill(running.id(), signal);
        return running.wait();
    }
};

}  // namespace

BOOST_AUTO_TEST_SUITE(control_tests)

BOOST_AUTO_TEST_CASE(ctrl_c_cancels_a_hundred_jobs_and_the_run_can_be_resumed) {
    const WaitingProject project(100);
    const RunReply stopped = to_run_reply(project.interrupt(SIGINT, 4));
    BOOST_TEST(stopped.status == 130);
    BOOST_TEST(stopped.count("cancelled") == 100);
    BOOST_TEST(contains(stopped.err, "Slurm has none of this run left"));
    BOOST_TEST(project.shell("squeue --noheader") == "");
    project.require_verifies(stopped.directory);

    project.write("go", "");
    const RunReply resumed =
        to_run_reply(project.tenon({"resume", stopped.directory.string(), "--json"}));
    project.require_clean_success(resumed, 100);
    BOOST_TEST(attempt_of(resumed, "a@n=100").as_object().contains("slurm"));
}

BOOST_AUTO_TEST_CASE(jobs_that_survive_scancel_are_listed_and_a_later_cancel_ends_them) {
    WaitingProject project(2);
    project.env["TENON_SLURM_PATIENCE"] = "1";
    project.stand_in("scancel", R"([ -e "$HERE/mended" ] && exec $REAL "$@")");
    project.stand_in("sbatch", R"(exec $REAL --hold "$@")");

    Process running(project.submission());
    BOOST_TEST_REQUIRE(eventually([&] { return project.queued() == 2; }));
    ::kill(running.id(), SIGINT);

    const RunReply stopped = to_run_reply(running.wait());
    BOOST_TEST(stopped.fault().code == "SLURM_SURVIVORS");
    BOOST_TEST(contains(stopped.fault().message, "_1 (PENDING)"));
    BOOST_TEST(project.tenon({"cancel", stopped.directory.string()}).status == 1);

    project.write("mended", "");
    BOOST_TEST(
        contains(project.tenon({"cancel", stopped.directory.string()}).out, "(2 Slurm tasks)"));
    BOOST_TEST(project.queued() == 0);
}

BOOST_AUTO_TEST_CASE(resume_adopts_the_jobs_that_are_done_running_and_waiting) {
    const WaitingProject project(7);
    project.shell(R"(sed -i 's|until \[|until [ -e \\"$HERE/go$N\\" -o|' flow.yaml)");
    project.interrupt(SIGKILL, 4);

    // One ends while nobody follows it, and its task goes on to a fifth.
    project.write("go" + list_directory(project.path("begun")).front().name, "");
    project.await_files("begun", 5);

    Process resuming(project.invocation({"resume", project.unfinished_run().string(), "--json"}));
    BOOST_TEST_REQUIRE(eventually([&] {
        return read_file(project.unfinished_run() / "run.log.jsonl").find("node_finished") !=
               std::string::npos;
    }));
    project.write("go", "");

    const RunReply run = to_run_reply(resuming.wait());
    project.require_clean_success(run, 7);
    BOOST_TEST(project.shell("sort -n ran") == project.shell("seq 7"));
    BOOST_TEST(run.output("a@n=7", "out") == "source\n");
}

BOOST_AUTO_TEST_CASE(cancel_and_remove_end_the_jobs_of_a_coordinator_that_has_died) {
    for (const char* command : {"cancel", "remove"}) {
        const WaitingProject project(6);
        project.interrupt(SIGKILL, 4);

        const Finished ended = project.tenon({command, project.unfinished_run().string()});
        BOOST_TEST(ended.status == 0, ended.err);
        BOOST_TEST(project.queued() == 0);
    }
}

BOOST_AUTO_TEST_CASE(a_detached_run_s_logs_are_followed_from_the_node_to_the_end) {
    const WaitingProject project(1);
    const RunReply detached = project.run_on_slurm({"--detach"});
    const std::string run = detached.directory.string();

    Process following(project.invocation({"logs", run, "a@n=1", "-f"}));
    BOOST_TEST_REQUIRE(
        eventually([&] { return project.tenon({"logs", run, "a"}).out == "begun 1\n"; }));
    project.write("go", "");

    BOOST_TEST(following.wait().out == "begun 1\nended 1\n");
    BOOST_TEST_REQUIRE(eventually([&] { return project.exists("outputs/latest"); }));
    project.require_verifies(run);
}

BOOST_AUTO_TEST_CASE(a_coordinator_on_another_machine_is_cancelled_through_the_file_system) {
    const WaitingProject project(2);
    const RunReply detached = project.run_on_slurm({"--detach"});
    project.await_files("begun", 2);

    // With process ids of its own, the command sees no coordinator.
    Invocation elsewhere = project.invocation({"cancel", detached.directory.string()});
    elsewhere.argv.insert(elsewhere.argv.begin(), {"unshare", "--pid", "--fork", "--mount-proc"});
    const Finished cancelled = run_program(elsewhere);

    BOOST_TEST(cancelled.status == 0, cancelled.err);
    BOOST_TEST(detached.record("manifest.json").at("status") == "cancelled");
    BOOST_TEST(project.queued() == 0);
}

BOOST_AUTO_TEST_SUITE_END()
