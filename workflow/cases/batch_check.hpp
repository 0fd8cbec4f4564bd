#pragma once

#include <functional>
#include <span>
#include <vector>

#include "tenon/workflow/cases/forecast.hpp"

namespace tenon::workflow {

/// A case, or a stand-in, by its index in the forecast.
struct CaseToCheck {
    NodeId node = 0;
    std::uint32_t index = 0;
    std::vector<Fault> faults;  ///< The result, placed.
};

using VisitStep = std::function<void(VertexId, const Step&, bool certain)>;

struct CheckContext {
    const Model& model;
    const Grid& grid;
    const CaseTable& cases;
    Forecast& forecast;
    registry::RouteCaller& caller;
    const VisitStep& visit;  ///< May be empty.
};

/// Checks cases whose producers have been checked, with one call to each route, and writes their
/// prospects. Several batches may be checked at once.
void check_batch(const CheckContext& context, std::span<CaseToCheck> batch);

}  // namespace tenon::workflow
