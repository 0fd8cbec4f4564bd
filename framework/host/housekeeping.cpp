#include "tenon/host/housekeeping.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "tenon/cache/source_pool.hpp"
#include "tenon/evidence/event_log.hpp"
#include "tenon/evidence/history.hpp"
#include "tenon/host/cancel.hpp"
#include "tenon/store/layout.hpp"

namespace tenon::host {
namespace {

/// An export may hold the last copy of its schemas, and another directory may only look like a run.
Path removable_run(const Path& given) {
    Path run = evidence::resolve_run(given);
    if (!evidence::has_run_name(run) || is_present(run / store::store_name)) {
        throw Error(
            Fault{.code = "NOT_A_RUN",
                  .message = fmt::format("{} is not a run of an output root", given.string()),
                  .hint = "an export or a renamed run is an ordinary directory: delete it yourself",
                  .path = given.string()});
    }

    evidence::hold_idle_run(run);
    return run;
}

/// A project may have been copied from the cluster, with a run that was interrupted there.
void end_jobs_within_reach(const Path& run) {
    try {
        end_slurm_jobs(run);
    } catch (const Error& error) {
        if (error.fault().code != "SLURM_MISSING") {
            throw;
        }
    }
}

void sweep_root(const evidence::OutputRoot& root) {
    // First, since what is left of a run still holds its sources.
    evidence::finish_removals(root);
    cache::SourcePool::sweep(root);
}

}  // namespace

std::vector<Path> remove_runs(const std::vector<Path>& runs) {
    // All are resolved first: `latest` moves as runs go.
    std::set<Path> doomed;
    for (const Path& given : runs) {
        doomed.insert(removable_run(given));
    }

    std::set<Path> roots;
    for (const Path& run : doomed) {
        end_jobs_within_reach(run);
        evidence::remove_run(run);
        roots.insert(run.parent_path());
    }
    for (const Path& root : roots) {
        sweep_root(evidence::OutputRoot(root));
    }
    return {doomed.begin(), doomed.end()};
}

cache::Pruned prune(const Path& cache, const std::optional<evidence::OutputRoot>& root,
                    const cache::PruneRules& rules) {
    cache::Pruned pruned = cache::prune_cache(cache, rules);
    if (root && !rules.dry_run) {
        sweep_root(*root);
    }
    return pruned;
}

}  // namespace tenon::host
