#include "tenon/cli/command.hpp"

namespace tenon::cli {

void add_promote_command(Commands& /*commands*/) {}

}  // namespace tenon::cli
