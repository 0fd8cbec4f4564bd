#pragma once

#include "tenon/sdk/include_search.hpp"

namespace tenon::cantera {

/// Finds the YAML files that the search's main file names, to any depth: in a mechanism as
/// `other.yaml/species`, in a script between quotes. Cantera would otherwise quietly use its own
/// file of the same name. Those that the step declares as outputs are left out.
void find_mechanisms(IncludeSearch& search, const json::object& fields);

}  // namespace tenon::cantera
