#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace tenon::r {

/// What a script holds outside its comments.
struct Words {
    /// The names that it reads: not the targets of assignments, the names of arguments, or the
    /// members after $ and @.
    std::set<std::string> variables;

    std::set<std::string> functions;  ///< The names that it calls.
    std::vector<std::string> texts;   ///< In order, with their escapes as written.
};

/// Accepts any bytes: a mistake in the syntax is for R to report.
Words read_words(std::string_view script);

}  // namespace tenon::r
