#include "tenon/parallel/tally.hpp"

namespace tenon::parallel {

using evidence::Status;

void Tally::add_cases(const std::vector<const workflow::Node*>& nodes) {
    for (const workflow::Node* node : nodes) {
        ++nodes_[node].cases;
        total_ += node->route != nullptr ? 1 : 0;
    }
}

void Tally::add(VertexId vertex, const EndedCase& ended) {
    add_run_faults(ended.run_faults);
    if (!ended.summary.counted) {
        return;
    }

    const Status status = ended.summary.status;
    total_ += ended.node->route == nullptr ? 1 : 0;
    counts_.add(ended.adopted ? Status::cached : status);
    recorded_counts_.add(status);

    const bool has_failed = status == Status::failed || status == Status::timed_out;
    repeatable_ = repeatable_ && ended.repeatable && !has_failed && status != Status::cancelled;

    if (has_failed) {
        ++nodes_[ended.node].failures;
        failed_.push_back({vertex, ended.node, ended.summary.node_id, ended.faults});
        exceeded_ = exceeded_ || exceeds_allowance(ended.node);
    }
}

void Tally::add_run_faults(const std::vector<Fault>& faults) {
    const std::vector<Fault> earlier = faults.empty() ? std::vector<Fault>() : run_faults_;
    for (const Fault& fault : faults) {
        if (std::ranges::find(earlier, fault.code, &Fault::code) == earlier.end()) {
            run_faults_.push_back(fault);
        }
    }
}

bool Tally::exceeds_allowance(const workflow::Node* node) const {
    // 29% of 100 cases is 28.999999999999996 as a double.
    constexpr double rounding = 1e-9;

    const NodeTally& tally = nodes_.at(node);
    const double allowed = node->allowed_failures * static_cast<double>(tally.cases);
    return static_cast<double>(tally.failures) > allowed + rounding;
}

std::vector<FailedCase> Tally::failures() const {
    std::vector<FailedCase> failures;
    std::ranges::copy_if(failed_, std::back_inserter(failures), [this](const FailedCase& failed) {
        return exceeds_allowance(failed.node);
    });
    std::ranges::sort(failures, {}, &FailedCase::vertex);
    return failures;
}

}  // namespace tenon::parallel
