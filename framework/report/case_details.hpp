#pragma once

#include <array>
#include <string>

#include "tenon/report/run_evidence.hpp"

// What the page shows of a case, as JSON text, so that equal parts can be shared.

namespace tenon::report {

/// Its `reasons` and `faults`.
std::string outcome_text(const evidence::Trace& trace);

/// Its parameters, values, checks, inputs, outputs, programs and attempts.
using CaseDetails = std::array<std::string, 7>;

CaseDetails details_of(const CaseEvidence& records);

}  // namespace tenon::report
