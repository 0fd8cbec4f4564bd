#include "tenon/sdk/excerpt.hpp"

#include <algorithm>

#include "tenon/sdk/text.hpp"

namespace tenon {
namespace {

constexpr int furthest_column_shown = 240;
constexpr std::size_t longest_excerpt = 1000;

void excerpt_first_line(Fault& fault, std::string_view text) {
    if (fault.column <= furthest_column_shown) {
        const std::string_view start = text.substr(0, longest_excerpt + 1);
        const std::string_view line = start.substr(0, start.find_first_of("\r\n"));
        fault.excerpt = valid_utf8(shortened(line, longest_excerpt));
    }
}

}  // namespace

void place_at_offset(Fault& fault, std::string_view text, std::size_t offset) {
    const std::string_view before = text.substr(0, offset);
    const std::size_t line_start = before.rfind('\n') + 1;

    fault.line = static_cast<int>(std::ranges::count(before, '\n')) + 1;
    fault.column = static_cast<int>(character_count(before.substr(line_start))) + 1;
    excerpt_first_line(fault, text.substr(line_start));
}

void add_excerpt(Fault& fault, std::string_view text) {
    for (int line = 1; line < fault.line; ++line) {
        const std::size_t end = text.find('\n');
        if (end == std::string_view::npos) {
            return;
        }
        text.remove_prefix(end + 1);
    }
    excerpt_first_line(fault, text);
}

}  // namespace tenon
