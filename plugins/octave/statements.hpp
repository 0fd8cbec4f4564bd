#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace tenon::octave {

struct Token {
    enum class Kind { name, text, mark };

    Kind kind = Kind::mark;
    std::string text;  ///< Without quotes. The words of a command such as `hold on` are texts.

    bool is_mark(std::string_view mark) const { return kind == Kind::mark && text == mark; }
};

/// A keyword that takes no expression, such as `else`, is a statement of its own.
struct Statement {
    std::size_t offset = 0;
    std::vector<Token> tokens;  ///< At least one. Numbers and the names of fields are marks.

    /// Whether its first token is a name among these, which have a space between them.
    bool starts_with(std::string_view words) const;
};

/// Accepts any bytes: a mistake in the syntax is for Octave to report.
std::vector<Statement> read_statements(std::string_view script);

}  // namespace tenon::octave
