#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tenon/evidence/node_records.hpp"

// Finding the cases of a run, which may be under way. `run` has its links resolved.

namespace tenon::host {

/// The name of the node in a case's id.
std::string_view node_of(std::string_view id);

/// The ids of the cases so far: in case order once the run has ended, and until then by name.
std::vector<std::string> list_cases(const Path& run);

/// The ids that a node's name or a case's id stands for. Throws UNKNOWN_NODE, with the near miss.
/// Empty if the run has not ended, and what is named may yet start.
std::vector<std::string> find_cases(const Path& run, const std::string& node);

/// A case of a nested workflow's node is counted only if it has faults of its own.
bool is_counted(const evidence::Trace& trace);

/// A path in a run. Throws INVALID_RECORD if it leaves the run or passes through a link.
Path path_in_run(const Path& run, const std::string& inner);

/// Throws INVALID_RECORD and IO_ERROR.
evidence::Trace read_trace(const Path& run, const std::string& node_id);

/// For a run that has not ended, where a trace may be absent or half written.
std::optional<evidence::Trace> read_trace_if_ended(const Path& run, const std::string& node_id);

}  // namespace tenon::host
