#pragma once

#include <optional>
#include <string>

#include "tenon/evidence/layout.hpp"

namespace tenon::cli {

constexpr const char* root_help = "The output root. Default: outputs";

/// Resolved. Throws BAD_USAGE unless it is a directory: a misspelt one would pass for empty.
Path existing_directory(const std::string& given);

/// For a command without a document. The default need not exist.
evidence::OutputRoot chosen_root(const std::optional<std::string>& given);

}  // namespace tenon::cli
