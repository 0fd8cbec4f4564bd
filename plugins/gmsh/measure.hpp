#pragma once

#include "tenon/sdk/adaptor/mesh.hpp"

namespace tenon::gmsh {

struct ElementMeasure {
    double size = 0;  ///< Length, area or volume, with curved edges taken into account.

    /// The mean ratio at the worst integration point: 1 for equal edges at regular angles, and 0
    /// for an element that is flat or inside out.
    double quality = 1;
};

/// One for each element of the block.
std::vector<ElementMeasure> measure_block(const Mesh& mesh, const ElementBlock& block);

}  // namespace tenon::gmsh
