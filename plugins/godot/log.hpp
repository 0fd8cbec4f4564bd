#pragma once

#include <string>

#include "tenon/sdk/protocol.hpp"

namespace tenon::godot {

bool imports_first(const json::object& fields);

/// Parts the import's log from that of the run.
Command mark_end_of_import();

/// The first error that counts, or empty. Godot exits with 0 after most. Those of the import, which
/// complains of what it is about to make, and those of its shutting down do not count.
std::string first_error(const CheckRequest& request);

}  // namespace tenon::godot
