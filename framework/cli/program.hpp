#pragma once

#include <string>
#include <vector>

#include "tenon/cli/command.hpp"

namespace tenon::cli {

/// In the order of the help.
Commands all_commands();

/// Runs the command that the words name, prints what it throws, and returns the exit code.
int run_program(std::vector<std::string> words);

}  // namespace tenon::cli
