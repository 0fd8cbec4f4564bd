#pragma once

#include "tenon/sdk/digest.hpp"

// The seals of this user's runs that may need originals, and can be trusted to name them. Nothing
// in a run or its output root could show that, since all of it may have come from someone else. So
// the list is in the user's state directory: tenon/own-runs, a seal to a line.

namespace tenon::host {

/// Does nothing where the list cannot be written. The run then counts as someone else's.
void note_own_run(const Digest& seal);

bool is_own_run(const Digest& seal);

}  // namespace tenon::host
