#pragma once

#include <map>
#include <vector>

#include "tenon/workflow/cases/grid.hpp"

namespace tenon::workflow {

/// For nodes that are about to be expanded, in dependency order: which of their cases --only names
/// or needs, by index. A node that is missing from the result is wanted whole, as is one that the
/// `later` nodes or any axis wait for. An id that names no case goes to `faults`.
std::map<NodeId, std::vector<bool>> find_wanted_cases(const Model& model, Grid& grid,
                                                      const std::vector<NodeId>& nodes,
                                                      const std::vector<NodeId>& later,
                                                      FaultList& faults);

}  // namespace tenon::workflow
