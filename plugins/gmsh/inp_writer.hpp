#pragma once

#include <string>

#include "msh_file.hpp"
#include "tenon/sdk/json.hpp"

namespace tenon::gmsh {

/// The mesh for a deck of CalculiX or Abaqus. Only elements of the mesh's own dimension are
/// written: any others would need sections. Groups become *NSET, *ELSET and *SURFACE.
std::string inp_text(const GroupedMesh& mesh, const json::object& fields);

/// The last line of that text.
constexpr std::string_view inp_closing_line = "** End of the mesh";

}  // namespace tenon::gmsh
