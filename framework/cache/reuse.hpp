#pragma once

#include <functional>

#include "tenon/cache/baseline.hpp"
#include "tenon/cache/result_cache.hpp"
#include "tenon/cache/step_key.hpp"

namespace tenon::cache {

/// Whether a step can take its result from the cache, and why.
struct Reuse {
    evidence::CacheDecision decision = evidence::CacheDecision::off;
    std::vector<std::string> reasons;
    std::optional<Entry> entry;  ///< Of a hit.
    SharedReads reads;           ///< Of a hit that was observed.
    bool has_stale_entry = false;
};

struct ReuseQuestion {
    const std::string& node_id;
    const KeyedStep& keyed;
    const std::vector<evidence::InputRecord>& inputs;
    bool wants_observation = true;
    /// Verifies an entry's files, or throws CACHE_DAMAGED.
    std::function<void(const Entry&)> accept;
};

/// The one decision behind both `run` and `plan`.
Reuse decide_reuse(ResultCache& cache, const Baseline& baseline, const ReuseQuestion& question);

}  // namespace tenon::cache
