#pragma once

#include <functional>

#include "tenon/cli/console.hpp"
#include "tenon/host/run.hpp"

namespace tenon::cli {

/// As `watch_run`, but once the run has begun this prints its directory and returns, and the run
/// goes on in a session of its own. One that is refused or up to date ends as it does without.
///
/// It forks, so the process must have one thread.
int detach_run(const Console& console,
               const std::function<host::RunReport(const host::Controls&)>& operation);

}  // namespace tenon::cli
