#pragma once

#include <string>
#include <vector>

#include "tenon/sdk/adaptor/mesh.hpp"

namespace tenon {

/// Numbers for each point, or for each element in the order of the blocks.
struct MeshField {
    std::string name;  ///< Of letters, digits and _.
    std::size_t components = 1;
    std::vector<double> numbers;
};

/// The mesh as a VTK unstructured grid (.vtu), with its numbers in base 64.
std::string vtu_bytes(const Mesh& mesh, const std::vector<MeshField>& point_fields,
                      const std::vector<MeshField>& element_fields);

}  // namespace tenon
