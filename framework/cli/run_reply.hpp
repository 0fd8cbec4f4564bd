#pragma once

#include <functional>

#include "tenon/cli/console.hpp"
#include "tenon/host/run.hpp"

namespace tenon::cli {

/// Carries out `run` or `resume` with a progress display and under the user's Ctrl-C, prints what
/// became of it, and returns the exit code.
int watch_run(const Console& console,
              const std::function<host::RunReport(const host::Controls&)>& operation);

}  // namespace tenon::cli
