#include "shell_words.hpp"

#include <algorithm>
#include <array>
#include <cctype>

namespace tenon::command {
namespace {

constexpr std::size_t longest_program_path = 1024;

/// After these a command is still to come.
constexpr std::array<std::string_view, 10> command_leaders = {
    "if", "then", "elif", "else", "while", "until", "do", "time", "!", "{"};

bool is_path_character(unsigned char character) {
    return std::isalnum(character) != 0 || character >= 0x80 ||
           std::string_view("_./+-").find(static_cast<char>(character)) != std::string_view::npos;
}

bool could_name_program(std::string_view word) {
    const auto is_letter = [](unsigned char c) { return std::isalpha(c) != 0 || c >= 0x80; };
    return word.size() <= longest_program_path && !word.starts_with('-') && !word.ends_with('/') &&
           std::ranges::any_of(word, is_letter);
}

bool is_relative_program(std::string_view word) {
    return could_name_program(word) && !word.starts_with('/') &&
           word.find('/') != std::string_view::npos && std::ranges::all_of(word, is_path_character);
}

std::string_view unquoted(std::string_view word) {
    const bool is_quoted = word.size() > 1 && (word.front() == '"' || word.front() == '\'') &&
                           word.back() == word.front();
    return is_quoted ? word.substr(1, word.size() - 2) : word;
}

/// Which words may be the name of a command.
enum class Expected { name, any_word, none };

/// The value of an assignment may hold spaces, so that any later word can be the name.
Expected expected_after(std::string_view word) {
    if (word.find('=') != std::string_view::npos) {
        return Expected::any_word;
    }
    return std::ranges::count(command_leaders, word) > 0 ? Expected::name : Expected::none;
}

}  // namespace

void add_program_words(std::string_view text, std::set<std::string>& words) {
    while (!text.empty()) {
        const auto* end = std::ranges::find_if_not(text, is_path_character);
        const std::string_view word(text.begin(), end);
        if (could_name_program(word)) {
            words.emplace(word);
        }
        text.remove_prefix(std::min(word.size() + 1, text.size()));
    }
}

std::vector<std::string> relative_commands(std::string_view script) {
    constexpr std::string_view command_ends = "\n;|&()`";
    constexpr std::string_view word_ends = "\n;|&()` \t<>";

    std::set<std::string> commands;
    Expected expected = Expected::name;
    while (!script.empty()) {
        const std::size_t end = std::min(script.find_first_of(word_ends), script.size());
        const std::string_view word = unquoted(script.substr(0, end));

        if (expected != Expected::none && is_relative_program(word)) {
            commands.emplace(word);
        }
        if (expected == Expected::name && !word.empty()) {
            expected = expected_after(word);
        }
        if (end < script.size() && command_ends.find(script[end]) != std::string_view::npos) {
            expected = Expected::name;
        }
        script.remove_prefix(std::min(end + 1, script.size()));
    }
    return {commands.begin(), commands.end()};
}

}  // namespace tenon::command
