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
ParsedArguments parse_arguments(Command& command, const std::vector<std::string>& words);

/// An option or a positional argument, as the help shows it.
struct Parameter {
    std::vector<std::string> spellings;  ///< "-o", "--output". None for a positional argument.
    std::string value;                   ///< What it takes: "RUN", "N". Empty for a flag.
    std::vector<std::string> choices;    ///< Empty if the value is not one of a list.
    std::string help;
    bool required = false;
    bool repeatable = false;

    bool is_option() const { return !spellings.empty(); }
};

/// All that `parse_arguments` accepts for the command, in the order of their declaration.
std::vector<Parameter> parameters_of(Command& command);

}  // namespace tenon::cli
