#pragma once

#include "tenon/host/verified_run.hpp"
#include "tenon/host/verify/sealed_folder.hpp"

namespace tenon::host {

/// Throws CRATE_INVALID unless an export's ro-crate-metadata.json, if it has one, is a crate of
/// this run: its root names the seal, and each file that it describes is there with that digest and
/// size. People may add to it. All else in the run must have been found sound.
void check_crate(SealedFolder& top, const VerifiedRun& run);

}  // namespace tenon::host
