#include "tenon/cli/command.hpp"

namespace tenon::cli {

void add_sign_command(Commands& /*commands*/) {}

}  // namespace tenon::cli
