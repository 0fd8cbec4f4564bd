#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tenon/host/verified_run.hpp"

namespace tenon::host {

struct ReplaySelection {
    std::vector<const CaseRecords*> cases;  ///< In case order.
    std::uint64_t left_out = 0;             ///< Those named that have no finished step.

    /// Places in `cases`. No case takes files from another, so only `needs` orders them: a wave
    /// waits for those before it.
    std::vector<std::vector<std::size_t>> waves;
};

/// The node of a nested workflow stands for the nodes in it. Throws UNKNOWN_NODE and
/// NOTHING_TO_REPLAY.
ReplaySelection select_for_replay(const VerifiedRun& run, const std::optional<std::string>& node);

}  // namespace tenon::host
