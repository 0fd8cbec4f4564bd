#pragma once

#include "tenon/sdk/include_search.hpp"

namespace tenon::calc {

/// Finds the files that the search's main file links to. Refuses a workbook that is damaged, lacks
/// a sheet or a name that `fields` use, or would quietly keep old data from a link.
void inspect_workbook(IncludeSearch& search, const json::object& fields);

}  // namespace tenon::calc
