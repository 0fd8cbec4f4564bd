#pragma once

#include <sys/types.h>

#include <optional>
#include <string>
#include <string_view>

#include "tenon/sdk/path.hpp"

namespace tenon::runtime {

/// An absolute path without "." and doubled or final slashes. ".." stays, since what it means
/// depends on links.
std::string tidy_path(std::string_view path);

bool is_bytecode_path(std::string_view path);

/// `type` is S_IFREG or one of its kin, and `flags` are those of `fstatat`. It never throws.
bool has_type(const std::string& path, mode_t type, int flags = 0);

/// What the kernel itself opens to run a program: a script's interpreter, or a binary's loader.
std::optional<std::string> interpreter_of(const Path& program);

}  // namespace tenon::runtime
