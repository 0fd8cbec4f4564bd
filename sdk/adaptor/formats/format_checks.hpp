#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "tenon/sdk/protocol.hpp"

// The readers in this folder take the bytes of a file, and throw DAMAGED_FILE if those are not a
// whole file of their format. Only a plugin that calls one loads libarchive, zlib and pugixml.

namespace tenon {

[[noreturn]] void throw_damaged(std::string cause);

/// Fails `check`, naming the file, if `read` throws DAMAGED_FILE. The first failure's message
/// stays.
void check_reading(Check& check, const std::string& name, const std::function<void()>& read);

/// Throws DAMAGED_FILE unless a file has as many of something as a driver's report says.
void require_count(std::string_view noun, std::size_t found, const json::value& expected);

/// Checks the structure that the name's extension promises; format_checks.cpp has the table. An
/// unknown extension passes.
void require_whole_file(const std::string& name, const Path& location);

/// Adds the check "formats": `require_whole_file` for each output, and for each file below one that
/// is a directory. A verdict that has failed already is returned as it is.
Verdict with_format_checks(const CheckRequest& request, Verdict verdict);

bool has_passed(const Verdict& verdict);

}  // namespace tenon
