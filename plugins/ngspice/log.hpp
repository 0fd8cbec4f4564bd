#pragma once

#include "tenon/sdk/protocol.hpp"

namespace tenon::ngspice {

/// The checks of the logs, and the measurements in them. ngspice exits with 0 after most errors, so
/// these decide whether it succeeded.
Verdict judge_logs(const CheckRequest& request);

/// Why ngspice exited with another status than 0. Empty if the logs do not tell.
Diagnosis diagnose_logs(const CheckRequest& request);

}  // namespace tenon::ngspice
