#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace tenon::r {

/// What a script holds outside its comments.
struct Words {
    std::set<std::string> names;     ///< Without the members after $ and @.
    std::vector<std::string> texts;  ///< In order, with their escapes as written.
};

/// Accepts any bytes: a mistake in the syntax is for R to report.
Words read_words(std::string_view script);

}  // namespace tenon::r
