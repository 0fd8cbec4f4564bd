#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tenon/evidence/layout.hpp"
#include "tenon/evidence/promotion_records.hpp"
#include "tenon/evidence/run_records.hpp"

// What runs say of themselves. Nothing here is verified, and nothing is written.

namespace tenon::host {

struct RunInfo {
    Path run;

    /// "succeeded", "failed", "cancelled", "running", "interrupted", or "unreadable".
    std::string status;

    std::string document;  ///< From the output root.
    std::string started;
    double seconds = 0;
    evidence::Counts counts;
    bool latest = false;
};

BOOST_DESCRIBE_STRUCT(RunInfo, (), (run, status, document, started, seconds, counts, latest))

/// Newest first. A run that has not ended has no counts here.
std::vector<RunInfo> run_history(const evidence::OutputRoot& root);

struct RunOverview : RunInfo {
    json::object inputs;
    std::vector<Fault> failures;               ///< The run's own, and then those of its cases.
    std::optional<evidence::Results> results;  ///< Once the run has ended.
    std::vector<evidence::LedgerEntry> promotions;
};

BOOST_DESCRIBE_STRUCT(RunOverview, (RunInfo), (inputs, failures, results, promotions))

/// Also of a run that is under way. Throws NOT_A_RUN, and the fault of a damaged record.
RunOverview overview_of(const Path& run);

}  // namespace tenon::host
