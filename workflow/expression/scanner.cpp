#include "tenon/workflow/expression/scanner.hpp"

#include <array>
#include <cctype>

#include <fmt/format.h>

#include "tenon/sdk/number.hpp"
#include "tenon/sdk/text.hpp"
#include "tenon/sdk/user_text.hpp"

namespace tenon::workflow {
namespace {

constexpr std::array<std::string_view, 6> long_symbols = {"**", "??", "==", "!=", "<=", ">="};
constexpr std::string_view white_space = " \t\r\n";
constexpr std::string_view short_symbols = "+-*/%<>()[]{},:.";

bool is_digit_at(std::string_view text, std::size_t at) {
    return at < text.size() && std::isdigit(static_cast<unsigned char>(text[at])) != 0;
}

bool is_word_character(char character) {
    return std::isalnum(static_cast<unsigned char>(character)) != 0 || character == '_';
}

/// Whether what follows a dash could not be subtracted, as in `max-stress` and `step-1.values`.
bool continues_name(std::string_view text) {
    static constexpr std::array operands = {"inputs", "axes", "nodes", "values", "pi"};

    const std::string_view word(text.begin(), std::ranges::find_if_not(text, is_word_character));
    const std::string_view rest = text.substr(word.size());
    if (is_digit_at(word, 0)) {
        return rest.starts_with(".values") || rest.starts_with(".outputs") ||
               rest.starts_with(".status");
    }
    return !word.empty() && !trimmed(rest).starts_with('(') &&
           std::ranges::find(operands, word) == operands.end();
}

std::string hint_for_stray(std::string_view character) {
    if (character == no_break_space) {
        return "it is a no-break space: type the space again";
    }

    switch (character.front()) {
        case '&':
            return "write 'and'";
        case '|':
            return "write 'or'";
        case '!':
            return "write 'not', or '!=' to compare";
        case '=':
            return "write '==' to compare";
        case '^':
            return "write '**' for a power";
        case '?':
            return "write 'a if condition else b', or 'a ?? b' for a fallback";
        case '$':
            return "inside an expression, write names without ${{ }}";
        default:
            return "put text in quotes, and write an unusual name as ['name']";
    }
}

}  // namespace

Scanner::Scanner(Origin origin, std::size_t offset)
    : origin_(origin), text_(origin.text()), at_(offset) {
    scan();
}

Token Scanner::take() {
    Token token = std::move(next_);
    taken_end_ = static_cast<std::uint32_t>(at_);
    scan();
    return token;
}

bool Scanner::sees(std::string_view text) const {
    return next_.kind != Token::Kind::literal && next_.text == text;
}

bool Scanner::accept(std::string_view text) {
    if (!sees(text)) {
        return false;
    }
    take();
    return true;
}

void Scanner::refuse_next(std::string_view what, std::string hint) const {
    const bool ended = next_.kind == Token::Kind::end || text_.substr(next_.begin, 2) == "}}";
    const std::string found =
        ended ? "the end of the expression" : fmt::format("'{}'", shortened(next_.text, 40));
    refuse(fmt::format("expected {}, found {}", what, found), std::move(hint));
}

void Scanner::refuse(std::string message, std::string hint) const {
    throw Error(origin_.placed_in_text(
        {.code = "INVALID_EXPRESSION", .message = std::move(message), .hint = std::move(hint)},
        next_.begin));
}

void Scanner::scan() {
    at_ = std::min(text_.find_first_not_of(white_space, at_), text_.size());
    next_ = Token{.begin = static_cast<std::uint32_t>(at_)};
    if (at_ == text_.size()) {
        return;
    }

    const char first = text_[at_];
    if (is_digit_at(text_, at_) || (first == '.' && is_digit_at(text_, at_ + 1))) {
        scan_number();
    } else if (first == '\'' || first == '"') {
        scan_quoted();
    } else if (is_word_character(first)) {
        next_.kind = Token::Kind::word;
        skip_word_characters();
        if (text_.substr(0, next_.begin).ends_with('.')) {
            skip_dashed_words();
        } else if (take_rest_of_not_in()) {
            next_.text = "not in";
            return;
        }
    } else {
        scan_symbol();
    }
    next_.text = text_.substr(next_.begin, at_ - next_.begin);
}

void Scanner::skip_word_characters() {
    while (at_ < text_.size() && is_word_character(text_[at_])) {
        ++at_;
    }
}

void Scanner::skip_dashed_words() {
    while (text_.substr(at_).starts_with('-') && continues_name(text_.substr(at_ + 1))) {
        ++at_;
        skip_word_characters();
    }
}

bool Scanner::take_rest_of_not_in() {
    const std::size_t next = std::min(text_.find_first_not_of(white_space, at_), text_.size());
    const std::string_view rest = text_.substr(next);
    const bool follows = text_.substr(next_.begin, at_ - next_.begin) == "not" &&
                         rest.starts_with("in") && (rest == "in" || !is_word_character(rest[2]));
    if (follows) {
        at_ = next + 2;
    }
    return follows;
}

void Scanner::scan_number() {
    skip_word_characters();
    if (text_.substr(at_).starts_with('.')) {
        ++at_;
        skip_word_characters();
    }

    const bool after_exponent = text_[at_ - 1] == 'e' || text_[at_ - 1] == 'E';
    if (after_exponent && is_digit_at(text_, at_ + 1) && (text_[at_] == '-' || text_[at_] == '+')) {
        ++at_;
        skip_word_characters();
    }

    const std::string_view spelling = text_.substr(next_.begin, at_ - next_.begin);
    std::optional<json::value> number = parse_number(spelling);
    if (!number) {
        refuse(fmt::format("'{}' is not a finite number", shortened(spelling, 40)),
               "write a number such as 12, 0.5 or 2e-3, and a name that starts with a digit as "
               "['name']");
    }
    next_.kind = Token::Kind::literal;
    next_.literal = std::move(*number);
}

void Scanner::scan_quoted() {
    constexpr std::string_view escapes = "\\'\"nt";
    constexpr std::string_view escaped = "\\'\"\n\t";

    const char quote = text_[at_++];
    json::string content;
    while (at_ < text_.size() && text_[at_] != quote) {
        char character = text_[at_++];
        if (character == '\\' && at_ < text_.size()) {
            const std::size_t escape = escapes.find(text_[at_++]);
            if (escape == std::string_view::npos) {
                refuse("this text has an unknown escape", R"(the escapes are \\ \' \" \n \t)");
            }
            character = escaped[escape];
        }
        content.push_back(character);
    }
    if (at_ == text_.size()) {
        refuse("this text has no closing quote", fmt::format("end it with {}", quote));
    }

    ++at_;
    next_.kind = Token::Kind::literal;
    next_.literal = std::move(content);
}

void Scanner::scan_symbol() {
    next_.kind = Token::Kind::symbol;
    if (std::ranges::find(long_symbols, text_.substr(at_, 2)) != long_symbols.end()) {
        at_ += 2;
        return;
    }

    const char first = text_[at_++];
    if (short_symbols.find(first) != std::string_view::npos) {
        return;
    }
    while (at_ < text_.size() && (text_[at_] & 0xC0) == 0x80) {
        ++at_;
    }
    const std::string_view stray = text_.substr(next_.begin, at_ - next_.begin);
    refuse(fmt::format("'{}' has no meaning in an expression", stray), hint_for_stray(stray));
}

}  // namespace tenon::workflow
