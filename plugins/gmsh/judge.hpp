#pragma once

#include "tenon/sdk/protocol.hpp"

namespace tenon::gmsh {

/// Gmsh's first errors.
Diagnosis diagnose(const CheckRequest& request);

/// Judges the logs and the mesh, and measures it.
Verdict check(const CheckRequest& request);

}  // namespace tenon::gmsh
