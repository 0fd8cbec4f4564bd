#pragma once

#include <string>

#include "tenon/sdk/json.hpp"

namespace tenon::imagej {

/// A value as a constant of the macro language, on one line.
std::string macro_constant(const json::value& value);

}  // namespace tenon::imagej
