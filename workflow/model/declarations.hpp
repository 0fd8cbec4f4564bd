#pragma once

#include <vector>

#include "tenon/workflow/model/model.hpp"

// The sections of a document that declare names.

namespace tenon::workflow {

/// Adds a scope with its `inputs`, which have no values yet, and its `axes`.
Scope& open_scope(Model& model, Scope opened, FaultList& faults);

/// Adds the scope's `nodes` with their names and heritage only. Returns them as written.
std::vector<NodeId> declare_nodes(Model& model, Scope& scope, const Heritage& heritage,
                                  FaultList& faults);

/// Reads the scope's `outputs` and `values`.
void declare_offers(Model& model, Scope& scope, FaultList& faults);

}  // namespace tenon::workflow
