#pragma once

#include "tenon/sdk/adaptor/vtu_writer.hpp"

namespace tenon::calculix {

/// S_Mises and S_Principal, from the components xx, yy, zz, xy, yz and zx.
std::array<MeshField, 2> stress_invariants(const MeshField& stress);

}  // namespace tenon::calculix
