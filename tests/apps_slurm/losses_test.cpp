#include <csignal>

#include "cluster.hpp"
#include "tenon/sdk/directory.hpp"

using namespace tenon;
using namespace tenon::test;

namespace {

/// The first attempt says where it runs and hangs. Told to end, it leaves half a result and exits
/// 0.
constexpr const char* hangs_once = R"sh(
    if mkdir "$HERE/once"; then
        trap 'echo half > out; exit 0' TERM
        echo first; echo "$SLURM_JOB_ID $SLURMD_NODENAME" > "$HERE/job"; sleep 60 & wait
    fi; echo second; echo whole > out)sh";

void require_one_clean_result(const ClusterProject& project, const RunReply& run,
                              const std::string& attempts) {
    project.require_clean_success(run, 1);
    BOOST_TEST(attempts_of(run, "a@n=1") == attempts);
    BOOST_TEST(run.output("a@n=1", "out") == "whole\n");
    BOOST_TEST(read_file(run.directory / "nodes/a@n=1/attempts/1/stdout.log") == "first\n");
    BOOST_TEST(read_file(run.directory / "nodes/a@n=1/stdout.log") == "second\n");
}

}  // namespace

BOOST_AUTO_TEST_SUITE(losses_tests)

BOOST_AUTO_TEST_CASE(a_job_that_is_cancelled_or_requeued_is_run_again_for_one_clean_result) {
    for (const auto& [command, code] : {std::pair("scancel", "SLURM_JOB_LOST"),
                                        std::pair("scontrol requeue", "SLURM_REQUEUED")}) {
        BOOST_TEST_CONTEXT(command) {
            const ClusterProject project;
            project.sweep(1, hangs_once);

            Process running(project.submission());
            project.awaited("job");
            project.shell(fmt::format("read -r id node < job; {} $id", command));
            require_one_clean_result(project, to_run_reply(running.wait()),
                                     std::string(code) + " succeeded");
        }
    }
}

BOOST_AUTO_TEST_CASE(a_task_that_is_started_twice_runs_each_case_once) {
    ClusterProject project;
    project.stand_in("sbatch", R"(sed 's/^exec \(.*\)/\1 \& \1; wait/' | $REAL "$@")");
    project.sweep(20, R"(echo "$N" >> "$HERE/ran"; echo "$N" > out)");

    project.require_clean_success(project.run_on_slurm(), 20);
    BOOST_TEST(project.shell("sort -n ran") == project.shell("seq 20"));
}

BOOST_AUTO_TEST_CASE(the_case_of_a_node_that_dies_runs_on_the_other) {
    const Cluster cluster({"JobRequeue=0"});
    const ClusterProject project(cluster);

    // The step kills its node's daemon, and then every process from the job's first to itself.
    project.sweep(1, fmt::format(R"sh(
        if mkdir "$HERE/once"; then
            echo first; sleep 0.5; doomed=
            for ((id = $$; id > 1; id = $(cut -d' ' -f4 /proc/$id/stat))); do doomed="$id $doomed"; done
            kill -KILL "$(cat "{}/$SLURMD_NODENAME.pid")"
            echo "$SLURMD_NODENAME" > "$HERE/node"; kill -KILL $doomed
        fi; echo second; echo whole > out)sh",
                                 cluster.directory().string()));

    Process running(project.submission());
    const std::string node = project.awaited("node");
    project.shell(fmt::format("scontrol update nodename={} state=down reason=dead", node));

    const RunReply run = to_run_reply(running.wait());
    require_one_clean_result(project, run, "SLURM_JOB_LOST succeeded");
    BOOST_TEST(contains(compact_json(attempt_of(run, "a@n=1")), "NODE_FAIL"));
    BOOST_TEST(attempt_of(run, "a@n=1", 1).at_pointer("/slurm/node").as_string() != node);
}

BOOST_AUTO_TEST_CASE(a_file_that_is_late_is_waited_for_and_one_that_never_arrives_is_made_again) {
    ClusterProject project;
    project.env["TENON_SLURM_PATIENCE"] = "4";
    project.sweep(3,
                  fmt::format(R"(mkdir -p "$HERE/begun/$N"; {} echo "case $N" > out)", until_go));

    // While the coordinator is stopped, the files of finished jobs are made to look as over NFS.
    Process running(project.submission());
    project.await_files("begun", 3);
    ::kill(running.id(), SIGSTOP);
    project.write("go", "");
    BOOST_TEST_REQUIRE(eventually([&] { return project.queued() == 0; }));

    project.shell(R"sh(cd outputs/.tenon/slurm/*/
        out() { grep -lx "case $1" orders/*/outputs/out; }
        one=$(out 1); two=$(out 2); three=$(out 3); report=reports/$(echo "$two" | cut -d/ -f2)
        mv "$one" output; mv "$report" report; chmod u+w "$three"; echo "torn 3" > "$three"
        (sleep 2; mv output "$one"; mv report "$report") >/dev/null 2>&1 &)sh");
    ::kill(running.id(), SIGCONT);

    const RunReply run = to_run_reply(running.wait());
    project.require_clean_success(run, 3);
    BOOST_TEST(attempts_of(run, "a@n=1") == "succeeded");
    BOOST_TEST(attempts_of(run, "a@n=2") == "succeeded");
    BOOST_TEST(attempts_of(run, "a@n=3") == "SLURM_FILE_LATE succeeded");
    BOOST_TEST(run.output("a@n=3", "out") == "case 3\n");
}

BOOST_AUTO_TEST_SUITE_END()
