#include "tenon/sdk/text.hpp"

#include <algorithm>

#include <boost/locale/utf.hpp>
#include <fmt/format.h>

namespace tenon {
namespace {

bool continues_character(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0) == 0x80;
}

}  // namespace

std::size_t find_invalid_utf8(std::string_view text) {
    namespace utf = boost::locale::utf;

    for (const char* next = text.begin(); next != text.end();) {
        const char* start = next;
        if (!utf::is_valid_codepoint(utf::utf_traits<char>::decode(next, text.end()))) {
            return static_cast<std::size_t>(start - text.begin());
        }
    }
    return std::string_view::npos;
}

std::string valid_utf8(std::string_view bytes) {
    std::string text;
    while (true) {
        const std::size_t invalid = find_invalid_utf8(bytes);
        text += bytes.substr(0, invalid);
        if (invalid == std::string_view::npos) {
            return text;
        }
        text += "\xEF\xBF\xBD";
        bytes.remove_prefix(invalid + 1);
    }
}

std::size_t character_count(std::string_view text) {
    return text.size() - static_cast<std::size_t>(std::ranges::count_if(text, continues_character));
}

std::string_view without_bom(std::string_view text) {
    return text.starts_with("\xEF\xBB\xBF") ? text.substr(3) : text;
}

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view space = " \t\r\n\f\v";
    const std::size_t first = text.find_first_not_of(space);
    if (first == std::string_view::npos) {
        return {};
    }
    return text.substr(first, text.find_last_not_of(space) - first + 1);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> pieces;
    while (true) {
        const std::size_t end = text.find(separator);
        pieces.push_back(text.substr(0, end));
        if (end == std::string_view::npos) {
            return pieces;
        }
        text.remove_prefix(end + 1);
    }
}

std::vector<std::string_view> split_lines(std::string_view text) {
    std::vector<std::string_view> lines = split(text, '\n');
    if (lines.back().empty()) {
        lines.pop_back();
    }
    for (std::string_view& line : lines) {
        if (line.ends_with('\r')) {
            line.remove_suffix(1);
        }
    }
    return lines;
}

std::string shortened(std::string_view text, std::size_t limit) {
    if (text.size() <= limit) {
        return std::string(text);
    }
    while (limit > 0 && continues_character(text[limit])) {
        --limit;
    }
    return std::string(text.substr(0, limit)) + "...";
}

std::string counted(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace tenon
