#pragma once

#include <string>
#include <string_view>

#include "tenon/workflow/expression/expression.hpp"

namespace tenon::workflow {

struct Token {
    enum class Kind { end, literal, word, symbol };

    Kind kind = Kind::end;
    std::string_view text;
    std::uint32_t begin = 0;
    json::value literal;  ///< A number or quoted text.
};

/// Splits an expression into tokens, looking one ahead. Faults are placed.
class Scanner {
public:
    Scanner(Origin origin, std::size_t offset);

    const Token& peek() const { return next_; }

    Token take();

    /// Whether the next token is this word or symbol.
    bool sees(std::string_view text) const;

    /// Takes the next token if it is this word or symbol.
    bool accept(std::string_view text);

    /// Where the last token that was taken ends.
    std::uint32_t taken_end() const { return taken_end_; }

    /// Throws INVALID_EXPRESSION at the next token: "expected <what>, found ...".
    [[noreturn]] void refuse_next(std::string_view what, std::string hint) const;

private:
    void scan();
    void scan_number();
    void scan_quoted();
    void scan_symbol();
    void skip_word_characters();
    void skip_dashed_words();
    bool take_rest_of_not_in();
    [[noreturn]] void refuse(std::string message, std::string hint) const;

    Origin origin_;
    std::string_view text_;
    std::size_t at_;
    Token next_;
    std::uint32_t taken_end_ = 0;
};

}  // namespace tenon::workflow
