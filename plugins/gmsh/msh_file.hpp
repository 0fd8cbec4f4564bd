#pragma once

#include <map>
#include <string>
#include <string_view>

#include "tenon/sdk/adaptor/mesh.hpp"

namespace tenon::gmsh {

/// The physical groups of one name, which may be of several dimensions.
struct Group {
    int dimension = 0;  ///< The highest.
    long tag = 0;
    std::vector<std::size_t> blocks;
};

/// A mesh with a block for each kind of element in each entity.
struct GroupedMesh : Mesh {
    int dimension = 0;  ///< Elements of a lower one only mark boundaries.

    /// A group without a name is "point_7", "curve_7", "surface_7" or "volume_7".
    std::map<std::string, Group> groups;

    /// The names that no element has, although their dimension was meshed.
    std::vector<std::string> empty_groups;

    /// The points that a group's elements use, in rising order.
    std::vector<std::uint32_t> nodes_of(const Group& group) const;
};

/// Reads the text form of MSH 4.1. It throws DAMAGED_FILE, or UNSUPPORTED_MESH for an element above
/// second order. Nodes inside faces and cells stay points, but leave their elements.
GroupedMesh read_msh(std::string_view bytes);

}  // namespace tenon::gmsh
