#pragma once

#include "tenon/cli/console.hpp"
#include "tenon/evidence/run_records.hpp"

namespace tenon::cli {

/// Prints a run's results. A table too long or too wide to read is cut, with a line that says so.
void show_results(const Console& console, const evidence::Results& results, const Path& run);

}  // namespace tenon::cli
