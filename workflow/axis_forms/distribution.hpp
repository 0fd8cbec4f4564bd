#pragma once

#include <functional>
#include <string>

#include "tenon/workflow/axis_forms/form_map.hpp"

namespace tenon::workflow {

/// Gives the value below which lies a share of a distribution, strictly between 0 and 1. Throws
/// INVALID_VALUE if that is too large for a number.
using Distribution = std::function<json::value(double share)>;

/// Reads a map such as {normal: [mean, sd]} that lies at `pointer`. Its faults go to the form.
Distribution read_distribution(FormMap& form, const json::value& written,
                               const std::string& pointer);

}  // namespace tenon::workflow
