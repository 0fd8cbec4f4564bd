#pragma once

#include <string_view>
#include <vector>

// For languages with the comments, names and brackets of C, such as Gmsh's and ImageJ's.

namespace tenon {

struct ScriptToken {
    enum class Kind { name, number, text, sign };

    Kind kind = Kind::sign;
    std::string_view spelling;  ///< A view of the script. Text has its quotes.
    int depth = 0;              ///< The brackets of any kind around it.
};

/// How a language ends a text in double or single quotes.
enum class Quoting {
    plain,    ///< At the next such quote.
    escaped,  ///< At the next such quote that follows no backslash, or at the end of the line.
};

/// Without comments. A sign is one character or "==", so "1.5" is three tokens. Any bytes can be
/// read: a mistake in the syntax is for the application to report.
std::vector<ScriptToken> read_script_tokens(std::string_view script, Quoting quoting);

}  // namespace tenon
