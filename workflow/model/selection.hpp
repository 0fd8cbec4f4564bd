#pragma once

#include <string>
#include <vector>

#include "tenon/workflow/model/model.hpp"

namespace tenon::workflow {

/// Selects the nodes that `only` names, by name or by the id of a case, and all that they depend
/// on; or everything if it is empty. Then lists them. The model must be analysed.
void select_nodes(Model& model, const std::vector<std::string>& only, FaultList& faults);

}  // namespace tenon::workflow
