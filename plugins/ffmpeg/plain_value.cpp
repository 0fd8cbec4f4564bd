#include "plain_value.hpp"

#include <algorithm>
#include <cctype>

#include <fmt/format.h>

#include "tenon/sdk/adaptor/words.hpp"
#include "tenon/sdk/plugin.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::ffmpeg {
namespace {

bool is_word(std::string_view text) {
    const auto is_digit_at = [&](std::size_t index) {
        return index < text.size() && std::isdigit(static_cast<unsigned char>(text[index])) != 0;
    };

    for (std::size_t index = 0; index < text.size(); ++index) {
        const char character = text[index];
        const bool is_plain = std::isalnum(static_cast<unsigned char>(character)) != 0 ||
                              std::string_view("_#@+-| ").find(character) != std::string_view::npos;
        const bool joins_numbers =
            std::string_view("./:").find(character) != std::string_view::npos && index > 0 &&
            is_digit_at(index - 1) && is_digit_at(index + 1);
        if (!is_plain && !joins_numbers) {
            return false;
        }
    }
    return !text.empty();
}

}  // namespace

std::string plain_value(const json::value& value, const std::string& pointer) {
    std::string text = option_text(value);
    if (value.is_string() && !is_word(text)) {
        refuse_parameter(
            pointer,
            fmt::format("FFmpeg could read '{}' as a file's name or as code", shortened(text, 60)),
            "give a number, or a word of letters, digits, spaces and _#@+-|, with "
            "'.', '/' and ':' only between digits");
    }
    return text;
}

bool holds_any(std::string_view text, std::string_view parts) {
    return std::ranges::any_of(split(parts, ' '), [&](std::string_view part) {
        return text.find(part) != std::string_view::npos;
    });
}

}  // namespace tenon::ffmpeg
