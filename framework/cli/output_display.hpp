#pragma once

#include "tenon/cli/console.hpp"
#include "tenon/host/output_report.hpp"

namespace tenon::cli {

void show_outputs(const Console& console, const host::OutputReport& report);

}  // namespace tenon::cli
