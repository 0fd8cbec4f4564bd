#include "tenon/cli/command.hpp"

namespace tenon::cli {

void add_cancel_command(Commands& /*commands*/) {}

}  // namespace tenon::cli
