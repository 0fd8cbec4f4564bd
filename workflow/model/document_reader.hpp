#pragma once

#include "tenon/workflow/model/model.hpp"

namespace tenon::workflow {

/// Reads the model's top document, and all that it nests, into scopes, inputs, axes and nodes. It
/// throws only what leaves nothing more to read; other faults go to `faults`.
void read_documents(Model& model, const LoadRequest& request, const registry::Registry& registry,
                    FaultList& faults);

}  // namespace tenon::workflow
