#pragma once

#include <string>
#include <vector>

#include "tenon/sdk/json.hpp"

namespace tenon::cantera {

/// Throws INVALID_VALUE for fields that contradict each other, and for one that would be ignored.
void require_one_calculation(const json::object& fields);

/// The names of the values of a step without a script.
std::vector<std::string> value_names(const json::object& fields);

}  // namespace tenon::cantera
