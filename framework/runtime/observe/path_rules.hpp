#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "tenon/sdk/path.hpp"

namespace tenon::runtime {

/// An absolute path without "." and doubled or final slashes. ".." stays, since what it means
/// depends on links.
std::string tidy_path(std::string_view path);

bool is_bytecode_path(std::string_view path);

/// What the kernel itself opens to run a program: a script's interpreter, or a binary's loader.
std::optional<std::string> interpreter_of(const Path& program);

}  // namespace tenon::runtime
