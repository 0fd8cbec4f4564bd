#pragma once

#include "tenon/workflow/model/model.hpp"

// Giving the inputs of a document their values.

namespace tenon::workflow {

/// For the top document: from --set, the inputs file, an earlier run, or the defaults.
void assign_top_inputs(Model& model, const LoadRequest& request, FaultList& faults);

/// For a nested document: from the `with` of the node that holds it, or the defaults.
void assign_nested_inputs(Model& model, const NodeModel& holder, FaultList& faults);

}  // namespace tenon::workflow
