#pragma once

#include "tenon/workflow/model/model.hpp"

namespace tenon::workflow {

const std::vector<std::string>& node_keys();

/// Reads the keys that every node may have, on top of those that it has inherited: all but
/// `route`, `workflow` and `with`. The names of its scope must be declared.
void read_node_keys(Model& model, NodeModel& node, FaultList& faults);

/// Adds those of the policy keys that a map has: a node, or the top of a document.
void add_policy_keys(Model& model, const Scope& scope, Origin map,
                     const std::vector<std::string>& keys, Heritage& heritage, FaultList& faults);

/// Checks a node's policy keys, and sets what they say without expressions.
void fix_policy(NodeModel& node, FaultList& faults);

}  // namespace tenon::workflow
