#pragma once

#include <optional>

#include "tenon/sdk/path.hpp"

// What belongs to a run only while it is under way. It lies in the output root's state, where
// nothing that outlasts the run can break its seal. `run` is its directory, under either name.

namespace tenon::evidence {

/// What the run exchanges with its Slurm tasks.
Path slurm_spool_of(const Path& run);

/// What a detached coordinator would have printed.
Path detached_log_of(const Path& run);

/// "20270102-181400-123456abcd".
std::string run_id_of(const Path& run);

/// Makes an attempt's folder, with a note that its logs are being written in a Slurm spool of the
/// same output root.
void point_to_distant_logs(const Path& run, const Path& attempt, const Path& logs);

/// The folder of those logs. Nothing unless the attempt has such a note.
std::optional<Path> distant_logs(const Path& run, const Path& attempt);

}  // namespace tenon::evidence
