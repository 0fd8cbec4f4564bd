#pragma once

#include <string_view>

#include "tenon/sdk/json.hpp"

namespace tenon::calculix {

/// The values in a .dat file: the last frequencies and buckling factors, and the last that was
/// printed for each set. Throws DAMAGED_FILE.
json::object read_dat_values(std::string_view bytes);

}  // namespace tenon::calculix
