#include "cluster.hpp"

using namespace tenon;
using namespace tenon::test;

BOOST_AUTO_TEST_SUITE(time_limit_tests)

// Slurm looks at time limits every 30 seconds, so one run shows both outcomes.
BOOST_AUTO_TEST_CASE(a_job_out_of_time_fails_its_case_unless_other_cases_had_used_that_time) {
    const ClusterProject project;
    project.write("flow.yaml", R"(
version: tenon.workflow/1
nodes:
  alone:
    route: tenon.command/1
    pass_env: [HERE]
    slurm: {time: 1}
    with: {shell: 'echo "$SLURM_JOB_ID" > "$HERE/alone"; sleep 100'}
  first: {route: tenon.command/1, pass_env: [HERE], with: {shell: "true"}}
  packed:
    route: tenon.command/1
    pass_env: [HERE]
    needs: [first]
    with: {shell: 'if mkdir "$HERE/once"; then echo "$SLURM_JOB_ID" > "$HERE/packed"; sleep 100; fi'}
)");

    Process running(project.submission());
    for (const char* name : {"alone", "packed"}) {
        project.shell(fmt::format("scontrol update jobid={} endtime=now+1", project.awaited(name)));
    }

    const RunReply run = to_run_reply(running.wait());
    BOOST_TEST(run.status == 1);
    BOOST_TEST(run.cases_with("timed_out").starts_with("alone"));
    BOOST_TEST(attempts_of(run, "alone") == "SLURM_TIME_LIMIT");
    BOOST_TEST(contains(run.fault().hint, "`timeout`"));
    project.require_verifies(run.directory);

    // On a machine so busy that the first task had left, the second case was not packed.
    const bool was_packed = attempt_of(run, "first").at_pointer("/slurm/job") ==
                            attempt_of(run, "packed").at_pointer("/slurm/job");
    BOOST_TEST(attempts_of(run, "packed") ==
               (was_packed ? "SLURM_JOB_LOST succeeded" : "SLURM_TIME_LIMIT"));
}

BOOST_AUTO_TEST_SUITE_END()
