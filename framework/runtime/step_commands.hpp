#pragma once

#include "tenon/runtime/workshop.hpp"

// Turning a plan's commands into processes.

namespace tenon::runtime {

/// All that the step's processes see of the environment.
Environment step_environment(Workshop& workshop, const AttemptJob& job, const Plan& plan);

/// The command with each of its programs replaced by where it is.
Launch resolve_command(const AttemptJob& job, const Command& command,
                       const Environment& environment);

/// The files that a command reads as standard input and writes as standard output.
struct Redirections {
    Redirections(const Path& work, const Command& command);

    std::optional<File> input;
    std::optional<File> output;
};

}  // namespace tenon::runtime
