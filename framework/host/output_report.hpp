#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tenon/evidence/run_records.hpp"

namespace tenon::host {

struct OutputReport {
    Path run;
    std::vector<evidence::IndexedOutput> outputs;  ///< In case order.
};

BOOST_DESCRIBE_STRUCT(OutputReport, (), (run, outputs))

/// What a run that has ended says of its outputs, or of those of one node or case. Nothing is
/// verified. Throws NOT_A_RUN, RUN_LIVE, RUN_UNFINISHED, UNKNOWN_NODE and INVALID_RECORD.
OutputReport report_outputs(const Path& run, const std::optional<std::string>& node);

}  // namespace tenon::host
