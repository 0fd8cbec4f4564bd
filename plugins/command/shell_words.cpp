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

bool leaves_command_to_come(std::string_view word) {
    const bool is_assignment = word.find('=') != std::string_view::npos;
    return is_assignment || std::ranges::find(command_leaders, word) != command_leaders.end();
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
    constexpr std::string_view command_ends = "\n;|&(`";
    constexpr std::string_view word_ends = "\n;|&(`) \t<>";

    std::set<std::string> commands;
    bool at_command = true;
    while (!script.empty()) {
        const std::size_t end = std::min(script.find_first_of(word_ends), script.size());
        const std::string_view word = script.substr(0, end);

        if (at_command && is_relative_program(word)) {
            commands.emplace(word);
        }
        if (!word.empty()) {
            at_command = at_command && leaves_command_to_come(word);
        }
        if (end < script.size() && command_ends.find(script[end]) != std::string_view::npos) {
            at_command = true;
        }
        script.remove_prefix(std::min(end + 1, script.size()));
    }
    return {commands.begin(), commands.end()};
}

}  // namespace tenon::command
