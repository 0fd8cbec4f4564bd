#pragma once

#include <memory>

#include "tenon/workflow/cases/draft.hpp"
#include "tenon/workflow/graph.hpp"

// Asking a route about a step, and taking its answer.

namespace tenon::workflow {

/// The step's inputs as the "sources" hook takes them, or none if the route has no such hook, so
/// that the question before the run equals the one during it. `locate` may be empty.
std::vector<InputFile> inputs_to_inspect(const Model& model, const NodeModel& node,
                                         const Draft& draft, const LocateOutput& locate);

/// Gives the step its inspection and the sources that were found. Throws the route's faults,
/// placed.
void take_inspection(const Model& model, const NodeModel& node,
                     std::shared_ptr<const registry::Inspection> inspection, Step& step);

/// Places a fault that has no place at its node, or with a `pointer` at that field or key.
Fault placed_at_node(const NodeModel& node, Fault fault);

}  // namespace tenon::workflow
