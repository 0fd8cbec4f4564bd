#pragma once

#include "tenon/workflow/model/model.hpp"

namespace tenon::workflow {

/// Sets the model's `order`, keeping that of the file where it can. Cuts each loop, and adds a
/// CYCLE.
void order_definitions(Model& model, FaultList& faults);

}  // namespace tenon::workflow
