#include "tenon/cli/command.hpp"

namespace tenon::cli {

void add_diff_command(Commands& /*commands*/) {}

}  // namespace tenon::cli
