#pragma once

#include <string>

#include "tenon/sdk/protocol.hpp"

namespace tenon::godot {

/// The first error that counts, or empty. Godot exits with 0 after most. Those of the import, which
/// complains of what it is about to make, and those of its shutting down do not count.
std::string first_error(const CheckRequest& request);

}  // namespace tenon::godot
