#include "tenon/cli/command.hpp"

namespace tenon::cli {

void add_report_command(Commands& /*commands*/) {}

}  // namespace tenon::cli
