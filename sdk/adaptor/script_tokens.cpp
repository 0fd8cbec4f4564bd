#include "tenon/sdk/adaptor/script_tokens.hpp"

#include <algorithm>
#include <cctype>

namespace tenon {
namespace {

bool is_token_name_part(unsigned char character) {
    return std::isalnum(character) != 0 || character == '_';
}

/// Up to and with `closing`, or all that is left.
std::size_t size_through(std::string_view rest, std::string_view closing, std::size_t opening) {
    const std::size_t found = rest.find(closing, opening);
    return found == std::string_view::npos ? rest.size() : found + closing.size();
}

/// The size of the comment or the space that starts `rest`, or 0.
std::size_t size_between_tokens(std::string_view rest) {
    if (rest.starts_with("//")) {
        return size_through(rest, "\n", 2);
    }
    if (rest.starts_with("/*")) {
        return size_through(rest, "*/", 2);
    }
    return static_cast<unsigned char>(rest.front()) <= ' ' ? 1 : 0;
}

std::size_t quoted_token_size(std::string_view rest, Quoting quoting) {
    if (quoting == Quoting::plain) {
        return size_through(rest, rest.substr(0, 1), 1);
    }

    std::size_t end = 1;
    while (end < rest.size() && rest[end] != rest.front() && rest[end] != '\n') {
        end += rest[end] == '\\' ? 2 : 1;
    }
    return std::min(end + 1, rest.size());
}

ScriptToken first_script_token(std::string_view rest, Quoting quoting) {
    using Kind = ScriptToken::Kind;

    const char first = rest.front();
    if (first == '"' || first == '\'') {
        return {Kind::text, rest.substr(0, quoted_token_size(rest, quoting))};
    }
    if (is_token_name_part(first)) {
        const auto end = std::ranges::find_if_not(rest, is_token_name_part);
        const bool is_number = first >= '0' && first <= '9';
        return {is_number ? Kind::number : Kind::name, {rest.begin(), end}};
    }
    return {Kind::sign, rest.substr(0, rest.starts_with("==") ? 2 : 1)};
}

bool is_sign_among(const ScriptToken& token, std::string_view signs) {
    return token.kind == ScriptToken::Kind::sign &&
           signs.find(token.spelling) != std::string_view::npos;
}

}  // namespace

std::vector<ScriptToken> read_script_tokens(std::string_view script, Quoting quoting) {
    std::vector<ScriptToken> tokens;
    int depth = 0;

    while (!script.empty()) {
        if (const std::size_t ignored = size_between_tokens(script)) {
            script.remove_prefix(ignored);
            continue;
        }

        ScriptToken token = first_script_token(script, quoting);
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

}  // namespace tenon
