#pragma once

#include "tenon/sdk/path.hpp"

namespace tenon::host {

/// Throws unless the run has its seal: RUN_LIVE, RUN_UNFINISHED, or FILE_MISSING for a run that
/// had ended. It needs no lock unless the seal is absent.
void require_sealed(const Path& run);

}  // namespace tenon::host
