#pragma once

#include <vector>

#include "tenon/cache/maintenance.hpp"
#include "tenon/evidence/layout.hpp"

// Freeing space. Neither operation touches a schema store or a run that was not named. Both also
// drop what an interrupted removal has left, and the copies of sources that no run has any more.

namespace tenon::host {

/// Deletes runs of output roots, and returns their directories. It deletes none if any is no such
/// run (NOT_A_RUN) or is running (RUN_LIVE).
std::vector<Path> remove_runs(const std::vector<Path>& runs);

/// `root` is the output root that the cache serves, if that is known.
cache::Pruned prune(const Path& cache, const std::optional<evidence::OutputRoot>& root,
                    const cache::PruneRules& rules);

}  // namespace tenon::host
