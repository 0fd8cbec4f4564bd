#include "tenon/cache/reuse.hpp"

namespace tenon::cache {

using evidence::CacheDecision;

Reuse decide_reuse(ResultCache& cache, const Baseline& baseline, const ReuseQuestion& question) {
    const KeyedStep& keyed = question.keyed;
    if (cache.mode() == evidence::CacheMode::off) {
        return {.reasons = {"the cache is off"}};
    }
    if (!keyed.uncached_because.empty()) {
        return {.reasons = {keyed.uncached_because}};
    }

    Lookup lookup = cache.look_up(keyed.key, question.wants_observation);
    if (!lookup.refusals.empty()) {
        return {.decision = CacheDecision::miss,
                .reasons = std::move(lookup.refusals),
                .has_stale_entry = true};
    }
    if (!lookup.entry) {
        return {.decision = CacheDecision::miss,
                .reasons = baseline.explain(question.node_id, keyed.parts, question.inputs)};
    }

    try {
        question.accept(*lookup.entry);
    } catch (const Error& error) {
        if (error.fault().code != "CACHE_DAMAGED") {
            throw;
        }
        return {.decision = CacheDecision::miss, .reasons = {cache.reject(error.fault())}};
    }

    std::string reason =
        "nothing that it depends on has changed since run-" + lookup.entry->manifest().run_id;
    return {.decision = CacheDecision::hit,
            .reasons = {std::move(reason)},
            .entry = std::move(lookup.entry),
            .reads = std::move(lookup.reads)};
}

}  // namespace tenon::cache
