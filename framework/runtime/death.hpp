#pragma once

#include <sys/types.h>

#include <string>
#include <string_view>

#include "tenon/runtime/messages.hpp"

namespace tenon::runtime {

constexpr const char* plugin_crashed = "PLUGIN_CRASHED";
constexpr const char* plugin_timeout = "PLUGIN_TIMEOUT";

/// How a worker ended without answering.
struct Death {
    bool overran = false;  ///< A plugin's hook took too long.
    std::string cause;     ///< "was killed by signal 11 (SIGSEGV)", and its last words.
    std::string hook;      ///< The hook that it was in, if it could tell.
};

/// Blames the plugin. `doing` is "planning", or the like.
Fault fault_of_death(const Death& death, const Path& library, std::string_view doing);

/// Removes what the step left, which has not been searched for secrets, and reports the attempt
/// that the worker did not.
AttemptReport report_of_death(const Death& death, const AttemptJob& job, pid_t worker);

}  // namespace tenon::runtime
