#include "cluster.hpp"

using namespace tenon;
using namespace tenon::test;

namespace {

constexpr const char* notes_its_run = R"(echo "$N" >> "$HERE/ran"; echo "$N" > out)";

}  // namespace

BOOST_AUTO_TEST_SUITE(limits_tests)

BOOST_AUTO_TEST_CASE(five_hundred_cases_pass_through_a_queue_of_fifty) {
    const Cluster cluster({"MaxJobCount=50", "MaxArraySize=11"});
    const ClusterProject project(cluster);
    project.sweep(500, notes_its_run, "observe: false");

    project.require_clean_success(project.run_on_slurm(), 500);
    BOOST_TEST(project.shell("sort -n ran") == project.shell("seq 500"));
}

// Limits for each user need an accounting database, so a stand-in refuses as Slurm then does.
BOOST_AUTO_TEST_CASE(a_limit_that_only_a_refusal_shows_is_found_and_kept) {
    ClusterProject project;
    project.stand_in("sbatch", R"sh(
        [[ $* =~ --array=0-([0-9]+) ]]
        if (( $(squeue --noheader --array | wc -l) + BASH_REMATCH[1] + 1 > 6 )); then
            echo refused >> "$HERE/refusals"
            echo "sbatch: error: QOSMaxSubmitJobPerUserLimit" >&2; exit 1
        fi; exec $REAL "$@")sh");
    project.sweep(60, notes_its_run);

    project.require_clean_success(project.run_on_slurm(), 60);
    BOOST_TEST(std::stoi(project.shell("wc -l < refusals")) <= 6);
}

BOOST_AUTO_TEST_CASE(a_job_that_sbatch_queued_before_it_failed_or_hung_is_submitted_once) {
    for (const std::string ending :
         {"echo 'sbatch: error: Socket timed out on send/recv operation' >&2; exit 1",
          "sleep 60"}) {
        BOOST_TEST_CONTEXT(ending) {
            ClusterProject project;
            project.env["TENON_SLURM_PATIENCE"] = "2";
            project.stand_in("sbatch", R"($REAL --begin=now+1 "$@" >> "$HERE/jobs"; )" + ending);
            project.sweep(1, notes_its_run);

            project.require_clean_success(project.run_on_slurm(), 1);
            BOOST_TEST(project.shell("cat jobs ran | wc -l") == "2\n");
        }
    }
}

BOOST_AUTO_TEST_CASE(nothing_is_given_up_while_squeue_fails) {
    ClusterProject project;
    project.stand_in("squeue",
                     R"([ -e "$HERE/ran" ] && exec $REAL "$@"; echo "no controller" >&2; exit 1)");
    project.sweep(1, std::string("sleep 2; ") + notes_its_run);

    const RunReply run = project.run_on_slurm();
    project.require_clean_success(run, 1);
    BOOST_TEST(attempts_of(run, "a@n=1") == "succeeded");
    BOOST_TEST(contains(run.err, "squeue failed: no controller"));
}

BOOST_AUTO_TEST_CASE(a_job_that_slurm_refuses_fails_its_cases_with_slurm_s_words) {
    const ClusterProject project;
    project.sweep(3, notes_its_run, "slurm: {partition: nowhere}");

    const RunReply run = project.run_on_slurm();
    BOOST_TEST(run.count("failed") == 3);
    BOOST_TEST(run.fault().code == "SLURM_REFUSED");
    BOOST_TEST(contains(run.fault().message, "invalid partition specified: nowhere"));
    project.require_verifies(run.directory);
    BOOST_TEST(contains(project.tenon({"replay", "outputs/latest"}).err, "NOTHING_TO_REPLAY"));
}

BOOST_AUTO_TEST_CASE(an_output_root_that_the_nodes_do_not_share_fails_with_that_hint) {
    const ClusterProject project;
    project.sweep(1, notes_its_run);

    const RunReply run =
        project.run_on_slurm({"-o", usual_cluster().path("node-local/out").string()});
    BOOST_TEST(run.fault().code == "SLURM_TASK_FAILED");
    BOOST_TEST(contains(run.fault().hint, "must see Tenon and the output root at the same paths"));
}

BOOST_AUTO_TEST_SUITE_END()
