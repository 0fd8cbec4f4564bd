#pragma once

#include <string>

#include "tenon/sdk/include_search.hpp"

namespace tenon::calculix {

/// Finds the files that the search's main file pulls in, and refuses a missing or circular
/// *INCLUDE, and parameters that do not match the placeholders.
void inspect_deck(IncludeSearch& search, const json::object& parameters);

/// The same, giving the one file that CalculiX is to read.
std::string job_text(IncludeSearch& search, const json::object& parameters);

}  // namespace tenon::calculix
