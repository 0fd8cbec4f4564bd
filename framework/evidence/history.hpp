#pragma once

#include <string>
#include <vector>

#include "tenon/evidence/layout.hpp"

namespace tenon::evidence {

struct RunEntry {
    Path directory;
    std::string id;
    bool finished = false;  ///< False for one that is running or was interrupted.
};

/// The runs of an output root, newest first. Empty if there is no such root.
std::vector<RunEntry> list_runs(const OutputRoot& root);

/// The first few of those, with the one that `latest` names in front: it is the newest unless an
/// older one was found to be up to date.
std::vector<RunEntry> recent_runs(const OutputRoot& root, std::size_t most);

/// Resolves the links in a path that the user gave. Throws NOT_A_RUN unless it is a run. A run that
/// has ended is also found by the name that it had until then.
Path resolve_run(const Path& given);

/// Points `latest` at a finished run of the root.
void point_latest_at(const OutputRoot& root, const Path& run);

/// Deletes a run, and moves `latest` off it. Throws RUN_LIVE for one that is running.
void remove_run(const Path& run);

/// Deletes what is left of runs whose removal was killed or failed.
void finish_removals(const OutputRoot& root);

}  // namespace tenon::evidence
