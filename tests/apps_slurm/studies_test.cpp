#include <set>

#include "cluster.hpp"
#include "tenon/sdk/digest.hpp"
#include "tenon/sdk/directory.hpp"
#include "tenon/sdk/text.hpp"

using namespace tenon;
using namespace tenon::test;

namespace {

std::set<std::string> slurm_fields(const RunReply& run, const std::string& field) {
    std::set<std::string> values;
    for (const DirectoryEntry& entry : list_directory(run.directory / "nodes")) {
        const json::value attempt = attempt_of(run, entry.name);
        if (const json::value* slurm = attempt.as_object().if_contains("slurm")) {
            values.emplace(slurm->at(field).as_string());
        }
    }
    return values;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(studies_tests)

BOOST_AUTO_TEST_CASE(the_example_gives_the_outputs_and_keys_of_a_local_run_without_accounting) {
    const ClusterProject project;
    project.copy_example("cluster");
    project.shell("mv study.yaml flow.yaml; ! sacct");

    const RunReply remote = project.run_on_slurm({"--set", "samples=2000"});
    project.require_clean_success(remote, 13);
    BOOST_TEST(!attempt_of(remote, "combine").as_object().contains("slurm"));

    const RunReply local = project.run_ok({"--set", "samples=2000", "-o", "here"});
    BOOST_TEST(remote.record("plan.json") == local.record("plan.json"));
    BOOST_TEST(remote.record("outputs/index.json") == local.record("outputs/index.json"));
    BOOST_TEST(remote.record("results.json") == local.record("results.json"));

    BOOST_TEST(project.run_ok({"--set", "samples=2000"}).up_to_date());
    project.write("flow.yaml", project.read("flow.yaml") + "# edited\n");
    BOOST_TEST(project.run_ok({"--set", "samples=2000"}).count("cached") == 13);
}

BOOST_AUTO_TEST_CASE(long_cases_run_side_by_side_on_both_nodes_and_short_ones_share_tasks) {
    const ClusterProject project;
    project.sweep(4, R"sh(mkdir -p "$HERE/met"; touch "$HERE/met/$N"
        until [ "$(ls "$HERE/met" | wc -l)" = 4 ]; do sleep 0.1; done; echo > out)sh",
                  "timeout: 30s");
    const RunReply side_by_side = project.run_on_slurm({"-j1"});
    project.require_clean_success(side_by_side, 4);
    BOOST_TEST((slurm_fields(side_by_side, "node") == std::set<std::string>{"n1", "n2"}));

    project.sweep(60, R"(echo "$N" >> "$HERE/ran"; echo "$N" > out)");
    const RunReply packed = project.run_on_slurm();
    project.require_clean_success(packed, 60);
    BOOST_TEST(slurm_fields(packed, "job").size() <= 12U);
    BOOST_TEST(project.shell("sort -n ran") == project.shell("seq 60"));
}

BOOST_AUTO_TEST_CASE(resources_become_options_and_neither_names_nor_the_shell_s_variables_matter) {
    ClusterProject project;
    project.sweep(
        1,
        R"(scontrol show job "$SLURM_JOB_ID" > out; scontrol write batch_script "$SLURM_JOB_ID" - >&2)",
        R"(timeout: 9m, resources: {cpus: 2, memory: 100M},
      slurm: {partition: second, comment: "it's $(touch pwned) `x`"})");
    for (const char* name :
         {"SBATCH_PARTITION", "SBATCH_EXPORT", "SBATCH_WAIT", "SBATCH_ERROR", "SQUEUE_PARTITION",
          "SQUEUE_SORT", "SCANCEL_INTERACTIVE", "SLURM_CLUSTERS", "SLURM_NTASKS"}) {
        project.env[name] = "7";
    }

    const RunReply run = project.run_on_slurm({"-o", R"(-a b'c"$d%j\é)"});
    std::erase_if(project.env, [](const auto& variable) { return variable.second == "7"; });
    project.require_clean_success(run, 1);

    for (const char* part : {"Partition=second", "TimeLimit=00:10:00", "CPUs/Task=2",
                             "MinMemoryNode=100M", "Comment=it's $(touch pwned) `x`"}) {
        BOOST_TEST(contains(run.output("a@n=1", "out"), part));
    }
    BOOST_TEST(contains(
        read_file(run.directory / "nodes/a@n=1/stderr.log"),
        "#!/bin/sh\nexec \"$TENON_TASK_PROGRAM\" --slurm-task 2>>\"$TENON_TASK_ERRORS\"\n"));
}

BOOST_AUTO_TEST_CASE(a_secret_reaches_the_step_and_no_file_of_tenon_or_of_slurm) {
    ClusterProject project;
    project.env["TOKEN"] = "sesame-1729";
    project.env["UNDECLARED"] = "private-1729";
    project.sweep(
        1,
        fmt::format(
            R"(echo "$TOKEN" | tee "$HERE/started"; {} echo "${{#TOKEN}} ${{UNDECLARED-no}}" > out)",
            until_go),
        "secrets: [TOKEN]");

    Process running(project.submission());
    BOOST_TEST(project.awaited("started") == "sesame-1729");
    const std::string search = fmt::format("grep -rlD skip -e -1729 outputs '{}' || true",
                                           usual_cluster().directory().string());
    BOOST_TEST(project.shell(search) == "");
    project.write("go", "");

    const RunReply run = to_run_reply(running.wait());
    project.require_clean_success(run, 1);
    BOOST_TEST(run.output("a@n=1", "out") == "11 no\n");
    BOOST_TEST(project.shell(search) == "");
}

BOOST_AUTO_TEST_CASE(a_node_s_own_files_are_provenance_and_shared_ones_decide_what_reruns) {
    const ClusterProject project;
    const std::string own = usual_cluster().path("node-local/table").string();
    project.shell(fmt::format(R"(srun --quiet sh -c 'echo own > "{}"')", own));
    BOOST_TEST_REQUIRE(!project.exists(own));

    project.write("shared.txt", "shared\n");
    project.sweep(1, fmt::format(R"(cat '{}' "$HERE/shared.txt" > out)", own));
    const RunReply run =
        project.run_on_slurm({"--work-dir", usual_cluster().path("node-local/work").string()});
    project.require_clean_success(run, 1);
    BOOST_TEST(run.output("a@n=1", "out") == "own\nshared\n");

    const std::string digest(run.trace("a@n=1").at_pointer("/observation/reads").as_string());
    const json::value reads = run.record("reads/" + digest + ".json");
    BOOST_TEST(contains(compact_json(reads.at("node_local")), own));
    BOOST_TEST(contains(compact_json(reads.at("node_local")), Digest::of("own\n").hex()));
    BOOST_TEST(!contains(compact_json(reads.at("reads")), own));

    BOOST_TEST(contains(project.tenon({"replay", "outputs/latest", "--dry-run"}).out, own));

    BOOST_TEST(project.run_ok().up_to_date());
    project.write("shared.txt", "edited\n");
    BOOST_TEST(contains(project.tenon({"plan", "flow.yaml"}).out, "shared.txt has changed"));
}

BOOST_AUTO_TEST_CASE(a_local_step_on_a_compute_node_still_reruns_for_that_node_s_files) {
    const ClusterProject project;
    const std::string own = usual_cluster().path("node-local/both").string();
    project.write("flow.yaml", fmt::format(R"(version: tenon.workflow/1
nodes:
  far: {{route: tenon.command/1, executor: slurm,
        with: {{argv: [cat, '{0}'], stdout: a, outputs: {{out: a}}}}}}
  near: {{route: tenon.command/1, needs: [far],
         with: {{argv: [cat, '{0}'], stdout: b, outputs: {{out: b}}}}}}
)",
                                           own));

    const auto run_on_node = [&](const std::string& word) {
        const std::string cluster =
            fmt::format("/proc/{}/", trimmed(usual_cluster().read("ready")));
        const std::string script = R"(cd "$HERE"; echo "$1" > "$0"; shift; exec "$@")";

        Invocation call = project.invocation({"run", "flow.yaml", "--json"});
        call.argv.insert(
            call.argv.begin(),
            {"nsenter", "--mount=" + cluster + "ns/mnt", "--root=" + cluster + "root",
             "--pid=" + cluster + "ns/pid_for_children", "sh", "-c", script, own, word});
        return to_run_reply(run_program(call));
    };
    const RunReply before = run_on_node("old");
    const RunReply after = run_on_node("new");

    BOOST_TEST(after.output("far", "a") == "old\n");
    BOOST_TEST(after.output("near", "b") == "new\n");

    const Finished diff =
        project.tenon({"diff", before.directory.string(), "outputs/latest", "--json"});
    BOOST_TEST(diff.json().at_pointer("/reads/0/after").as_array().size() == 2U);
}

BOOST_AUTO_TEST_CASE(an_mpi_job_spans_both_nodes) {
    const ClusterProject project;
    project.write("sum.py", R"(
import ctypes, os
mpi = ctypes.CDLL("libmpi.so.40", ctypes.RTLD_GLOBAL)
world, integer, add = (ctypes.byref(ctypes.c_char.in_dll(mpi, "ompi_mpi_" + name))
                       for name in ("comm_world", "int", "op_sum"))
node, total = ctypes.c_int(int(os.environ["SLURMD_NODENAME"][1:])), ctypes.c_int()
mpi.MPI_Init(None, None)
mpi.MPI_Allreduce(ctypes.byref(node), ctypes.byref(total), 1, integer, add, world)
print(node.value, total.value)
mpi.MPI_Finalize()
)");
    project.sweep(1,
                  R"(mpirun --allow-run-as-root --bind-to none --mca pml ob1 --mca btl tcp,self \
        --mca btl_tcp_if_include lo --mca oob_tcp_if_include lo /usr/bin/python3 "$HERE/sum.py" | sort > out)",
                  "timeout: 60s, resources: {tasks: 2}, slurm: {nodes: 2}");

    const RunReply run = project.run_on_slurm();
    project.require_clean_success(run, 1);
    BOOST_TEST(run.output("a@n=1", "out") == "1 3\n2 3\n");
}

BOOST_AUTO_TEST_CASE(failures_timeouts_and_retries_are_those_of_a_local_run) {
    const ClusterProject project;
    project.sweep(3, R"sh(echo "said $N" >&2; echo kept > note
        case $N in 1) exit 3 ;; 2) sleep 60 ;; 3) mkdir "$HERE/tried" && exit 1 ;; esac; echo > out)sh",
                  "timeout: 1s, retries: 1");

    const RunReply run = project.run_on_slurm();
    BOOST_TEST(run.status == 1);
    BOOST_TEST(attempts_of(run, "a@n=1") == "COMMAND_FAILED COMMAND_FAILED");
    BOOST_TEST(attempts_of(run, "a@n=2") == "TIMEOUT TIMEOUT");
    BOOST_TEST(attempts_of(run, "a@n=3") == "COMMAND_FAILED succeeded");
    BOOST_TEST(read_file(run.directory / "nodes/a@n=1/work/note") == "kept\n");
    BOOST_TEST(read_file(run.directory / "nodes/a@n=1/attempts/2/stderr.log") == "said 1\n");
    project.require_verifies(run.directory);
}

BOOST_AUTO_TEST_SUITE_END()
