#pragma once

#include "tenon/sdk/json.hpp"
#include "tenon/sdk/path.hpp"

namespace tenon::command {

/// The members of a JSON map, with their numbers in normal form. A fault has no file.
json::object read_values(const Path& file);

}  // namespace tenon::command
