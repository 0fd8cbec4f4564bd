#include "words.hpp"

#include <algorithm>
#include <cctype>
#include <optional>

namespace tenon::r {
namespace {

bool is_name_character(unsigned char character) {
    return std::isalnum(character) != 0 || character >= 0x80 || character == '.' ||
           character == '_';
}

/// Removes `length` bytes and then `closer` more, as far as there are any. Returns the former.
std::string take(std::string_view& rest, std::size_t length, std::size_t closer = 0) {
    const std::string taken(rest.substr(0, length));
    rest.remove_prefix(std::min(taken.size() + closer, rest.size()));
    return taken;
}

std::string take_quoted(std::string_view& rest, char quote) {
    std::size_t length = 0;
    while (length < rest.size() && rest[length] != quote) {
        length += rest[length] == '\\' ? 2 : 1;
    }
    return take(rest, length, 1);
}

/// After the r of r"(...)", r"--[...]--" and their kin.
std::optional<std::string> take_raw_text(std::string_view& rest) {
    constexpr std::string_view openers = "([{";
    constexpr std::string_view closers = ")]}";

    const std::size_t opener = rest.find_first_not_of('-', 1);
    if (opener == std::string_view::npos || (rest[0] != '"' && rest[0] != '\'') ||
        openers.find(rest[opener]) == std::string_view::npos) {
        return std::nullopt;
    }

    const std::string end =
        closers[openers.find(rest[opener])] + std::string(opener - 1, '-') + rest[0];
    rest.remove_prefix(opener + 1);
    return take(rest, rest.find(end), end.size());
}

/// `rest` is what follows the name.
void add_name(std::string name, std::string_view rest, Words& words) {
    rest.remove_prefix(std::min(rest.find_first_not_of(" \t"), rest.size()));
    const bool is_target = rest.starts_with("<-") || rest.starts_with("<<-") ||
                           (rest.starts_with('=') && !rest.starts_with("=="));

    if (rest.starts_with('(')) {
        words.functions.insert(std::move(name));
    } else if (!is_target) {
        words.variables.insert(std::move(name));
    }
}

void take_word(std::string_view& rest, bool is_member, Words& words) {
    const auto end = std::ranges::find_if_not(rest, is_name_character);
    std::string name = take(rest, end - rest.begin());

    std::optional<std::string> raw;
    if (name == "r" || name == "R") {
        raw = take_raw_text(rest);
    }

    if (raw) {
        words.texts.push_back(std::move(*raw));
    } else if (!is_member) {
        add_name(std::move(name), rest, words);
    }
}

}  // namespace

Words read_words(std::string_view script) {
    Words words;
    char mark = ' ';

    while (!script.empty()) {
        if (is_name_character(script.front())) {
            take_word(script, mark == '$' || mark == '@', words);
            continue;
        }

        mark = take(script, 1).front();
        if (mark == '#') {
            take(script, script.find('\n'));
        } else if (mark == '`') {
            std::string name = take_quoted(script, mark);
            add_name(std::move(name), script, words);
        } else if (mark == '"' || mark == '\'') {
            words.texts.push_back(take_quoted(script, mark));
        }
    }
    return words;
}

}  // namespace tenon::r
