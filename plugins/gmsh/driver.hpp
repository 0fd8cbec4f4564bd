#pragma once

#include <string>

#include "tenon/sdk/json.hpp"

// Gmsh reads a script of ours, then the user's geometry, and then another script of ours.

namespace tenon::gmsh {

/// Is defined once the geometry has given a Mesh command of its own.
constexpr const char* has_meshed_variable = "tenon_has_meshed";

/// Sets the options that the fields ask for, on one line. They are set before the geometry is read
/// and again before it is meshed, so that they win over its own.
std::string option_statements(const json::object& fields);

std::string opening_script(const json::object& fields);

/// Names the groups, meshes and saves.
std::string closing_script(const json::object& fields);

}  // namespace tenon::gmsh
