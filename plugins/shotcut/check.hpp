#pragma once

#include "tenon/sdk/protocol.hpp"

namespace tenon::shotcut {

/// The errors in the log. melt renders what it can after most of them, and exits with 0.
Diagnosis diagnose(const CheckRequest& request);

Verdict check(const CheckRequest& request);

}  // namespace tenon::shotcut
