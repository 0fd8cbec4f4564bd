#pragma once

#include "tenon/sdk/protocol.hpp"

namespace tenon::inkscape {

/// The errors in the log. Inkscape exits with 0 after most of them.
Diagnosis diagnose(const CheckRequest& request);

Verdict check(const CheckRequest& request);

}  // namespace tenon::inkscape
