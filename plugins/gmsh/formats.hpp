#pragma once

#include <string>
#include <string_view>

#include "msh_file.hpp"
#include "tenon/sdk/json.hpp"

namespace tenon::gmsh {

/// Gmsh always saves this. The values are read from it.
constexpr const char* msh_file = "mesh.msh";

/// A format of the output "mesh".
struct Format {
    std::string file;
    bool is_saved_by_gmsh = false;  ///< Beside `msh_file`.

    /// Set if the adaptor writes the file. It has no elements with nodes inside their faces.
    std::string (*write)(const GroupedMesh& mesh, const json::object& fields) = nullptr;

    std::string_view closing;  ///< How the last line starts, if the format has such a mark.
};

const Format& format_of(const json::object& fields);

/// Throws DAMAGED_FILE if the file is cut short.
void require_whole_mesh(const Format& format, std::string_view bytes);

}  // namespace tenon::gmsh
