#pragma once

#include <string>

#include "tenon/sdk/json.hpp"

namespace tenon::inkscape {

/// The text of --actions: the user's own, then the query of all bounds, then each export.
/// An action that opens, writes or prints something is INVALID_VALUE.
std::string actions_text(const json::object& fields);

}  // namespace tenon::inkscape
