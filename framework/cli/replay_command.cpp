#include "tenon/cli/command.hpp"

namespace tenon::cli {

void add_replay_command(Commands& /*commands*/) {}

}  // namespace tenon::cli
