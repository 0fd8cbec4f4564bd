#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tenon/cli/command.hpp"

namespace tenon::cli {

struct ParsedArguments {
    bool wants_json = false;
    std::optional<std::string> help;  ///< If it was asked for. The command must then not run.
};

/// Fills the command's variables from the words that follow its name. Throws BAD_USAGE.
ParsedArguments parse_arguments(Command& command, std::vector<std::string> words);

}  // namespace tenon::cli
