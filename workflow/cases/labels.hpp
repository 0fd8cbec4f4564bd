#pragma once

#include <string>
#include <string_view>

#include "tenon/workflow/cases/grid.hpp"

// The ids of cases, which are made of values and never of positions, and are safe as the names of
// directories.

namespace tenon::workflow {

/// A value as part of an id. Different values get different labels. A source below `folder`, which
/// is empty or ends with a slash, goes by its path from there. `plain` is the value without
/// handles.
std::string label_of(const json::value& value, const json::value& plain, std::string_view folder);

/// "name", or "name@size=2,load=300", for the case at the point's entries on the space's axes.
std::string case_id(const Model& model, const Grid& grid, const NodeModel& node, const Space& space,
                    const Point& point);

}  // namespace tenon::workflow
