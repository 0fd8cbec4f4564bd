#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "timeline.hpp"

namespace tenon::premiere {

/// Reads any bytes, or throws DAMAGED_FILE or LIMIT_EXCEEDED. It touches no disk.
///
/// With `only`, it reads just the sequence of that name. Unless there is exactly one, that is
/// INVALID_VALUE at "/sequence".
Timeline read_project(std::string_view bytes, const std::optional<std::string>& only = {});

}  // namespace tenon::premiere
