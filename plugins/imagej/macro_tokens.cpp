#include "macro_tokens.hpp"

#include <algorithm>
#include <cctype>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "tenon/sdk/number.hpp"

namespace tenon::imagej {
namespace {

bool is_word_character(unsigned char character) {
    return std::isalnum(character) != 0 || character == '_';
}

std::size_t length_through(std::string_view rest, std::string_view end) {
    const std::size_t found = rest.find(end, 2);
    return found == std::string_view::npos ? rest.size() : found + end.size();
}

/// Of the white space or the comment that `rest` starts with.
std::size_t ignored_length(std::string_view rest) {
    if (rest.starts_with("//")) {
        return length_through(rest, "\n");
    }
    if (rest.starts_with("/*")) {
        return length_through(rest, "*/");
    }
    return std::isspace(static_cast<unsigned char>(rest.front())) != 0 ? 1 : 0;
}

/// ImageJ ends a text at the end of its line.
std::size_t quoted_length(std::string_view rest) {
    std::size_t end = 1;
    while (end < rest.size() && rest[end] != rest.front() && rest[end] != '\n') {
        end += rest[end] == '\\' ? 2 : 1;
    }
    return std::min(end + 1, rest.size());
}

Token first_token(std::string_view rest) {
    if (rest.front() == '"' || rest.front() == '\'') {
        return {.kind = Token::Kind::text, .spelling = rest.substr(0, quoted_length(rest))};
    }
    if (!is_word_character(rest.front())) {
        return {.spelling = rest.substr(0, rest.starts_with("==") ? 2 : 1)};
    }

    const bool is_number = std::isdigit(static_cast<unsigned char>(rest.front())) != 0;
    return {.kind = is_number ? Token::Kind::number : Token::Kind::word,
            .spelling = {rest.begin(), std::ranges::find_if_not(rest, is_word_character)}};
}

std::string text_constant(std::string_view text) {
    std::string quoted = "\"";
    for (const char character : text) {
        // ImageJ looks for the marks of a comment before it looks for quotes.
        const bool is_special = std::iscntrl(static_cast<unsigned char>(character)) != 0 ||
                                character == '"' || character == '\\' || character == '*';
        quoted += is_special ? fmt::format("\\{:03o}", static_cast<int>(character))
                             : std::string(1, character);
    }
    return quoted + '"';
}

}  // namespace

std::vector<Token> read_tokens(std::string_view macro) {
    std::vector<Token> tokens;
    int depth = 0;

    while (!macro.empty()) {
        if (const std::size_t ignored = ignored_length(macro); ignored > 0) {
            macro.remove_prefix(ignored);
            continue;
        }

        Token token = first_token(macro);
        macro.remove_prefix(token.spelling.size());

        if (token.spelling == ")" || token.spelling == "]" || token.spelling == "}") {
            --depth;
        }
        token.depth = depth;
        if (token.spelling == "(" || token.spelling == "[" || token.spelling == "{") {
            ++depth;
        }
        tokens.push_back(token);
    }
    return tokens;
}

std::string macro_constant(const json::value& value) {
    if (value.is_bool()) {
        return value.get_bool() ? "true" : "false";
    }
    if (value.is_number()) {
        return number_text(value);
    }
    if (value.is_string()) {
        return text_constant(value.get_string());
    }

    std::vector<std::string> items;
    for (const json::value& item : value.as_array()) {
        items.push_back(macro_constant(item));
    }

    // newArray takes a single number for the array's length.
    if (items.size() == 1 && !value.at(0).is_string()) {
        return fmt::format("Array.fill(newArray(1), {})", items.front());
    }
    return items.empty() ? "newArray(0)" : fmt::format("newArray({})", fmt::join(items, ", "));
}

}  // namespace tenon::imagej
