#pragma once

#include <string>
#include <vector>

namespace tenon::cli {

/// Runs the command that the words name, prints what it throws, and returns the exit code.
int run_program(std::vector<std::string> words);

}  // namespace tenon::cli
