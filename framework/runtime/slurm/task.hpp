#pragma once

#include <string_view>

#include "tenon/sdk/path.hpp"

namespace tenon::runtime::slurm {

/// The batch script of every job. All that varies reaches it through the variables below.
constexpr std::string_view batch_script =
    "#!/bin/sh\n"
    "exec \"$TENON_TASK_PROGRAM\" --slurm-task 2>>\"$TENON_TASK_ERRORS\"\n";

constexpr std::string_view task_argument = "--slurm-task";

namespace task_variable {
constexpr const char* program = "TENON_TASK_PROGRAM";
constexpr const char* errors = "TENON_TASK_ERRORS";
constexpr const char* spool = "TENON_TASK_SPOOL";
constexpr const char* submission = "TENON_TASK_SUBMISSION";
constexpr const char* pad = "TENON_TASK_PAD";  ///< Slurm's half of the passed variables.
}  // namespace task_variable

/// What a task of a job array does: it takes one order after another from its tray, and has an
/// ordinary worker perform each. An attempt that Slurm interrupts is never reported, however its
/// step exits. Returns the exit code.
int serve_as_task();

}  // namespace tenon::runtime::slurm
