#include "cluster.hpp"

#include <fcntl.h>
#include <sched.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>

#include "tenon/sdk/directory.hpp"
#include "tenon/sdk/text.hpp"
#include "tenon/support/paths.hpp"

namespace tenon::test {
namespace {

constexpr int exit_skipped = 77;

Invocation cluster_script(const Path& folder, const std::vector<std::string>& settings) {
    if (run_program({.argv = {"unshare", "--net", "--pid", "--fork", "--mount-proc", "true"}})
            .status != 0) {
        std::puts("SKIPPED: a Slurm for tests needs root, and namespaces of its own");
        remove_tree(folder);
        std::exit(exit_skipped);
    }

    const Path script = source_directory() / "tests/apps_slurm/cluster.sh";
    Invocation invocation{.argv = {"bash", script.string(), folder.string()}};
    invocation.argv.insert(invocation.argv.end(), settings.begin(), settings.end());
    return invocation;
}

}  // namespace

Cluster::Cluster(const std::vector<std::string>& settings)
    : script_(cluster_script(directory(), settings)) {
    if (!eventually([this] { return exists("ready"); })) {
        BOOST_FAIL("the cluster did not start: " << script_.wait().err);
    }
}

void Cluster::enter() const {
    const std::string network = fmt::format("/proc/{}/ns/net", script_.id());
    const Descriptor handle(::open(network.c_str(), O_RDONLY | O_CLOEXEC));
    BOOST_TEST_REQUIRE(::setns(handle.get(), CLONE_NEWNET) == 0);
}

const Cluster& usual_cluster() {
    static const Cluster cluster;
    return cluster;
}

ClusterProject::ClusterProject(const Cluster& cluster) {
    cluster.enter();
    env["SLURM_CONF"] = cluster.path("slurm.conf").string();
    env["HERE"] = directory().string();
}

void ClusterProject::sweep(int cases, const std::string& script, const std::string& keys) const {
    write("flow.yaml",
          fmt::format(R"(version: tenon.workflow/1
axes: {{n: {{from: 1, to: {}, step: 1}}}}
nodes:
  a: {{route: tenon.command/1, pass_env: [HERE], {}
      with: {{shell: {}, env: {{N: "${{{{ axes.n }}}}"}}, outputs: {{out: out}}}}}}
)",
                      cases, keys.empty() ? keys : keys + ',', compact_json(json::value(script))));
}

Invocation ClusterProject::submission(std::vector<std::string> options) const {
    options.insert(options.begin(), {"run", "flow.yaml", "--json", "--executor", "slurm"});
    return invocation(std::move(options));
}

RunReply ClusterProject::run_on_slurm(std::vector<std::string> options) const {
    return to_run_reply(run_program(submission(std::move(options))));
}

void ClusterProject::require_clean_success(const RunReply& run, int cases) const {
    BOOST_TEST_REQUIRE(run.status == 0, run.out << run.err);
    BOOST_TEST(run.count("succeeded") == cases);
    require_verifies(run.directory);
    BOOST_TEST(queued() == 0);
    BOOST_TEST(list_directory(run.directory.parent_path() / ".tenon/slurm").empty());
}

void ClusterProject::stand_in(const std::string& command, const std::string& script) {
    write_program("bin/" + command,
                  fmt::format("#!/bin/bash\nREAL=/usr/bin/{}\n{}\n", command, script));
    env["PATH"] = path("bin").string() + ":/usr/bin:/bin";
}

std::string ClusterProject::awaited(const std::string& name) const {
    BOOST_TEST_REQUIRE(eventually([&] { return exists(name) && read(name).ends_with('\n'); }),
                       name);
    return std::string(trimmed(read(name)));
}

void ClusterProject::await_files(const std::string& folder, std::size_t count) const {
    BOOST_TEST_REQUIRE(eventually([&] { return list_directory(path(folder)).size() >= count; }),
                       folder);
}

Path ClusterProject::unfinished_run() const {
    return std::string(trimmed(shell(R"(echo "$PWD"/outputs/run.tmp-*)")));
}

int ClusterProject::queued() const {
    return std::stoi(shell("/usr/bin/squeue --noheader --array --states=pending,running | wc -l"));
}

std::string attempts_of(const RunReply& run, const std::string& node_id) {
    const json::value list = run.record("nodes/" + node_id + "/attempts.json");

    std::string text;
    for (const json::value& attempt : list.at("attempts").as_array()) {
        const json::array& faults = attempt.at("faults").as_array();
        text += text.empty() ? "" : " ";
        text += (faults.empty() ? attempt.at("status") : faults.front().at("code")).as_string();
    }
    return text;
}

json::value attempt_of(const RunReply& run, const std::string& node_id, std::size_t index) {
    return run.record("nodes/" + node_id + "/attempts.json").at("attempts").at(index);
}

}  // namespace tenon::test
