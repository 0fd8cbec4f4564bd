#pragma once

#include "tenon/workflow/model/model.hpp"
#include "tenon/workflow/model/staging.hpp"

// The fields of a route: a node's `with`, or most of a standalone document.

namespace tenon::workflow {

/// Checks the fields as far as no expression is needed. Faults of the schema go to the model's
/// `field_faults`. An expression in a code field goes to `faults`, and loses its hole. In
/// `authored`, which may be null, scalars that the schema types as text get their spelling.
void check_literal_fields(Model& model, NodeModel& node, json::value* authored, FaultList& faults);

/// Turns the filled `with` of a case into the parameters of its step. It may hold unknowns. Throws
/// placed faults.
StagedFiles prepare_fields(const NodeModel& node, json::value& parameters,
                           const FindSource& find_source);

}  // namespace tenon::workflow
