#pragma once

#include "tenon/sdk/protocol.hpp"

namespace tenon::paraview {

/// Judges the log, the driver's report, and each export and image against that report.
Verdict check_paraview(const CheckRequest& request);

/// An error in the log comes first: what the driver then stumbles over is only its effect.
Diagnosis diagnose_paraview(const CheckRequest& request);

}  // namespace tenon::paraview
