#pragma once

#include <map>
#include <optional>

#include "tenon/cache/baseline.hpp"
#include "tenon/cache/result_cache.hpp"
#include "tenon/cache/source_pool.hpp"
#include "tenon/cache/step_key.hpp"
#include "tenon/evidence/run_writer.hpp"
#include "tenon/parallel/case_book.hpp"
#include "tenon/parallel/observed_sets.hpp"
#include "tenon/parallel/worker_pool.hpp"

namespace tenon::parallel {

namespace slurm {
class Cluster;
}

/// What every case of a route records about it.
struct RouteEvidence {
    evidence::AdaptorRecord adaptor;
    std::optional<std::string> reference;  ///< The text of a case's schema reference.
    std::optional<Digest> reference_digest;
};

using RoutesEvidence = std::map<const registry::Route*, RouteEvidence>;

/// All that the cases of one run share. Each part is safe to use from many threads.
struct RunContext {
    std::string run_id;
    Capacity capacity;
    Path work_root;
    const RoutesEvidence& routes;

    const cache::Surroundings& surroundings;
    cache::FactSheet& facts;
    cache::StepKeyer& keyer;
    cache::ReadSets& read_sets;
    cache::ResultCache& cache;
    const cache::Baseline& baseline;
    cache::SourcePool& sources;

    evidence::RunWriter& run;
    ObservedSets& observed;
    CaseBook& book;
    WorkerPool& workers;
    slurm::Cluster& cluster;
};

}  // namespace tenon::parallel
