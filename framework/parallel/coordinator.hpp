#pragma once

#include "tenon/parallel/listener.hpp"
#include "tenon/parallel/run_context.hpp"
#include "tenon/parallel/tally.hpp"

namespace tenon::parallel {

/// Takes every case of the graph to its end, on as many threads as the run has CPUs; a case
/// that is with Slurm holds none. Once the workers are stopped, or at the first failure with
/// `fail_fast`, the cases left are cancelled.
///
/// If the run's directory cannot be written, it ends the attempts under way and throws.
Tally run_cases(const RunContext& context, bool fail_fast, const Listener& listener);

}  // namespace tenon::parallel
