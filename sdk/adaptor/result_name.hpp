#pragma once

#include <string>
#include <string_view>

#include "tenon/sdk/protocol.hpp"

// For routes whose field `name` names their results. That name may hold what the application would
// read as a pattern or an option, and an input may have it too. So the application writes under a
// fixed name, and `execute` renames the result. An `extension` has no dot, and may be empty.

namespace tenon {

/// What the application is to write.
std::string written_name(std::string_view extension);

/// The path of the output. INVALID_VALUE if `name` cannot be a file's.
std::string result_name(const json::object& fields, std::string_view extension);

/// If nothing was written, the output is then missing: no input can pass for it.
void name_result(const StepRequest& request, std::string_view extension);

}  // namespace tenon
