#pragma once

#include "tenon/sdk/path.hpp"

namespace tenon::host {

/// Whether it is named as a run that is under way or can be resumed.
bool has_unfinished_name(const Path& run);

bool has_seal(const Path& run);

/// Throws NOT_A_RUN, with what to do, for a .zip file.
void refuse_archive(const Path& given);

/// Throws unless the run has its seal: RUN_LIVE, RUN_UNFINISHED, or FILE_MISSING for a run that
/// had ended. It needs no lock unless the seal is absent.
void require_sealed(const Path& run);

}  // namespace tenon::host
