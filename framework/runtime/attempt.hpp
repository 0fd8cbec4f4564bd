#pragma once

#include "tenon/runtime/workshop.hpp"

namespace tenon::runtime {

/// Where a worker runs the job's step.
Path step_directory(const AttemptJob& job, pid_t worker);

/// For a job with a timeout.
Fault timeout_fault(const AttemptJob& job);

/// Performs one attempt of one case: stages its inputs, runs the plan, writes the schema reference,
/// retains the outputs and runs the adaptor's checks. Whatever goes wrong is in the report.
///
/// It writes attempts/<n>/ and the reference in the case's directory, and then either outputs/,
/// without its index, or work/.
AttemptReport perform_attempt(Workshop& workshop, const AttemptJob& job);

}  // namespace tenon::runtime
