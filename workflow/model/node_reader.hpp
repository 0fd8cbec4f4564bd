#pragma once

#include "tenon/workflow/model/model.hpp"

namespace tenon::workflow {

const std::vector<std::string>& node_keys();

/// Reads the keys that every node may have, on top of those that it has inherited: all but
/// `route`, `workflow` and `with`. The names of its scope must be declared.
void read_node_keys(Model& model, NodeModel& node, FaultList& faults);

}  // namespace tenon::workflow
