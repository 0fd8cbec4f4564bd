#pragma once

#include "tenon/host/study.hpp"
#include "tenon/parallel/run_context.hpp"
#include "tenon/store/store.hpp"

namespace tenon::host {

constexpr const char* workflow_provider = "workflow";

/// The schemas that a run retains: its document's authored one, and each route's expanded one.
struct Snapshots {
    std::vector<store::Capture> captures;
    std::optional<store::Reference> run;  ///< Absent for a standalone legacy route.
    parallel::RoutesEvidence routes;
    std::vector<evidence::AdaptorRecord> adaptors;
};

/// Touches no disk: `store::share` makes the captures durable.
Snapshots snapshots_of(const Study& study);

}  // namespace tenon::host
