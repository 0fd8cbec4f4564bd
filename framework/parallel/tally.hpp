#pragma once

#include <map>
#include <vector>

#include "tenon/parallel/case_run.hpp"
#include "tenon/parallel/listener.hpp"

namespace tenon::parallel {

struct FailedCase {
    VertexId vertex = 0;
    const workflow::Node* node = nullptr;
    std::string node_id;
    std::vector<Fault> faults;
};

/// Counts what has become of a run's cases, and judges the run by that.
class Tally {
public:
    void add_cases(const std::vector<const workflow::Node*>& nodes);
    void add(VertexId vertex, const EndedCase& ended);

    /// Faults that belong to no case. Of those with one code, the first is kept.
    void add_run_faults(const std::vector<Fault>& faults);

    /// By what this call did: a case adopted from an interrupted run counts as cached.
    const evidence::Counts& counts() const { return counts_; }

    /// By the status in each trace.
    const evidence::Counts& recorded_counts() const { return recorded_counts_; }

    std::size_t total() const { return total_; }

    const std::vector<Fault>& run_faults() const { return run_faults_; }

    /// Whether the run has a fault of its own, or a node has more failures than it allows.
    bool has_failed() const { return exceeded_ || !run_faults_.empty(); }

    /// Whether running the same again could only give the same.
    bool is_repeatable() const { return repeatable_; }

    /// Those of the nodes that have more failures than they allow, in order.
    std::vector<FailedCase> failures() const;

private:
    struct NodeTally {
        std::size_t cases = 0;
        std::size_t failures = 0;
    };

    bool exceeds_allowance(const workflow::Node* node) const;

    evidence::Counts counts_;
    evidence::Counts recorded_counts_;
    std::size_t total_ = 0;
    std::map<const workflow::Node*, NodeTally> nodes_;
    std::vector<FailedCase> failed_;
    std::vector<Fault> run_faults_;
    bool exceeded_ = false;
    bool repeatable_ = true;
};

}  // namespace tenon::parallel
