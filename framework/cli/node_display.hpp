#pragma once

#include "tenon/cli/console.hpp"
#include "tenon/host/node_report.hpp"

namespace tenon::cli {

/// Prints all of a lone case, or else a table of the cases.
void show_node(const Console& console, const host::NodeReport& report);

}  // namespace tenon::cli
