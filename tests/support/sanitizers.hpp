#pragma once

#include <string>

#include "tenon/sdk/path.hpp"

namespace tenon::test {

/// This build's `tenon`, unless TENON_SANITIZED names one that was built with a sanitizer.
Path program_under_test();

/// For strace's `-E`, since LeakSanitizer cannot work in a process that is being traced.
constexpr const char* no_leak_check = "LSAN_OPTIONS=detect_leaks=0";

/// The shell command that gives each later process so much memory. A sanitized program reserves
/// terabytes, so for one the limit is skipped, and the test says so.
std::string memory_limit(int megabytes);

}  // namespace tenon::test
