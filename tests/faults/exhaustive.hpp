#pragma once

#include <cstdlib>
#include <string_view>

namespace tenon::test {

/// Each test here does a quick, seeded share of its work, unless TENON_EXHAUSTIVE is its subject
/// or "all".
inline bool is_exhaustive(std::string_view subject) {
    const char* wanted = std::getenv("TENON_EXHAUSTIVE");
    return wanted != nullptr && (wanted == subject || wanted == std::string_view("all"));
}

}  // namespace tenon::test
