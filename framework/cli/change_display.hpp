#pragma once

#include <string_view>
#include <vector>

#include "tenon/cli/listing.hpp"
#include "tenon/host/changes.hpp"

// What `diff` and `replay` have in common. The text stays short whatever the number of cases.

namespace tenon::cli {

void show_changes(const Console& console, std::string_view title,
                  const std::vector<host::Change>& changes);

/// A section each for statuses, parameters, inputs, values and outputs. Each row is one of those
/// of a node, with the number of cases and one of them: for a number, the one that changed most.
void show_case_changes(const Console& console, const std::vector<const host::CaseChanges*>& cases);

}  // namespace tenon::cli
