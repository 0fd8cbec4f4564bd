#include "tokens.hpp"

#include <algorithm>
#include <cctype>

namespace tenon::gmsh {
namespace {

bool is_name_part(char character) {
    return std::isalnum(static_cast<unsigned char>(character)) != 0 || character == '_';
}

/// Up to and with `closing`, or all that is left.
std::size_t size_through(std::string_view rest, std::string_view closing, std::size_t opening) {
    const std::size_t found = rest.find(closing, opening);
    return found == std::string_view::npos ? rest.size() : found + closing.size();
}

/// The size of the comment or the space that starts `rest`, or 0.
std::size_t ignored_size(std::string_view rest) {
    if (rest.starts_with("//")) {
        return size_through(rest, "\n", 2);
    }
    if (rest.starts_with("/*")) {
        return size_through(rest, "*/", 2);
    }
    return static_cast<unsigned char>(rest.front()) <= ' ' ? 1 : 0;
}

Token first_token(std::string_view rest) {
    const char first = rest.front();
    if (first == '"' || first == '\'') {
        return {Token::Kind::text, rest.substr(0, size_through(rest, rest.substr(0, 1), 1))};
    }
    if (is_name_part(first)) {
        const auto end = std::ranges::find_if_not(rest, is_name_part);
        const bool is_number = first >= '0' && first <= '9';
        return {is_number ? Token::Kind::number : Token::Kind::name, {rest.begin(), end}};
    }
    return {Token::Kind::sign, rest.substr(0, rest.starts_with("==") ? 2 : 1)};
}

bool is_sign_among(const Token& token, std::string_view signs) {
    return token.kind == Token::Kind::sign && signs.find(token.spelling) != std::string_view::npos;
}

}  // namespace

std::vector<Token> read_tokens(std::string_view script) {
    std::vector<Token> tokens;
    int depth = 0;

    while (!script.empty()) {
        if (const std::size_t ignored = ignored_size(script)) {
            script.remove_prefix(ignored);
            continue;
        }

        Token token = first_token(script);
        script.remove_prefix(token.spelling.size());

        if (is_sign_among(token, ")]}")) {
            depth = std::max(depth - 1, 0);
        }
        token.depth = depth;
        if (is_sign_among(token, "([{")) {
            ++depth;
        }
        tokens.push_back(token);
    }
    return tokens;
}

}  // namespace tenon::gmsh
