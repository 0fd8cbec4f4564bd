#pragma once

#include <string>
#include <vector>

#include <boost/test/unit_test.hpp>
#include <fmt/format.h>

#include "tenon/support/checks.hpp"
#include "tenon/support/project.hpp"

namespace tenon::test {

/// A real Slurm of two nodes, as cluster.sh describes it. It ends with this object. Where it cannot
/// be started, the whole test file ends here and is reported as skipped.
class Cluster : public Scratch {
public:
    explicit Cluster(const std::vector<std::string>& settings = {});

    /// Moves this process, and so all that it starts, into the cluster's network.
    void enter() const;

private:
    Process script_;
};

/// The cluster of the tests that leave it as they found it.
const Cluster& usual_cluster();

/// A project whose runs go to a cluster.
struct ClusterProject : Project {
    explicit ClusterProject(const Cluster& cluster = usual_cluster());

    /// Writes a flow.yaml whose node `a` runs a script for each N up to `cases`, in which HERE is
    /// the project. The script leaves `out`. `keys` are further keys of the node, as in a YAML flow
    /// map.
    void sweep(int cases, const std::string& script, const std::string& keys = "") const;

    /// Starts a run on Slurm.
    Invocation submission(std::vector<std::string> options = {}) const;
    RunReply run_on_slurm(std::vector<std::string> options = {}) const;

    /// The test ends unless the run succeeded with that many cases, verifies, and left nothing in
    /// the queue or the spool.
    void require_clean_success(const RunReply& run, int cases) const;

    /// Puts a script on PATH in place of a command of Slurm, which it finds as $REAL.
    void stand_in(const std::string& command, const std::string& script);

    /// The text of a file, once a step has written a line to it.
    std::string awaited(const std::string& name) const;

    /// Waits until a folder has that many files.
    void await_files(const std::string& folder, std::size_t count) const;

    Path unfinished_run() const;

    /// The tasks that are pending or running.
    int queued() const;
};

/// For each attempt of a case, its status or the code of its fault, with spaces between them.
std::string attempts_of(const RunReply& run, const std::string& node_id);

json::value attempt_of(const RunReply& run, const std::string& node_id, std::size_t index = 0);

/// Script: waits until the project has a file named go.
constexpr const char* until_go = R"(until [ -e "$HERE/go" ]; do sleep 0.1; done; )";

}  // namespace tenon::test
