#include "tenon/cli/command.hpp"

namespace tenon::cli {

void add_plugin_command(Commands& /*commands*/) {}

}  // namespace tenon::cli
