#pragma once

#include <map>
#include <string>

#include "msh_file.hpp"
#include "tenon/sdk/json.hpp"

namespace tenon::gmsh {

/// A block of the mesh as a deck has it.
struct InpElements {
    std::string type;                                       ///< Such as C3D10.
    ElementBlock block;                                     ///< With its nodes in the deck's order.
    std::map<std::size_t, std::vector<std::size_t>> faces;  ///< n of Sn -> corners.
};

/// The blocks of the mesh's own dimension, by their index. Refuses a shape that CalculiX lacks,
/// and the field `elements` if it fits no block.
std::map<std::size_t, InpElements> inp_elements_of(const GroupedMesh& mesh,
                                                   const json::object& fields);

}  // namespace tenon::gmsh
