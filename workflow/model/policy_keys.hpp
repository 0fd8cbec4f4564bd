#pragma once

#include <string>
#include <vector>

#include "tenon/workflow/expression/origin.hpp"
#include "tenon/workflow/node.hpp"

// The node keys that say how a case is run: timeout, retries, resources and so on.

namespace tenon::workflow {

// These two may also stand at the top of a workflow, and `slurm` in a standalone document.
constexpr const char* executor_key = "executor";
constexpr const char* slurm_key = "slurm";

const std::vector<std::string>& policy_keys();

/// Of a map of those keys, with no expressions in it.
const registry::Schema& policy_schema();

/// Checks a map of those keys, which was written in the node at `origin`, and sets them in
/// `policy`. What is null or unknown is passed over. `depends` stays as written. Throws placed
/// faults.
void apply_policy(json::value keys, Origin origin, Policy& policy);

/// Throws if a variable is passed on in more than one way. The fault has a pointer.
void require_one_way_for_each_variable(const Policy& policy);

}  // namespace tenon::workflow
