#include "tenon/cli/first_difference.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "tenon/sdk/json.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::cli {
namespace {

constexpr std::size_t bytes_quoted_before = 24;
constexpr std::size_t bytes_quoted = 48;
constexpr std::size_t bytes_sampled = 4096;

bool continues_character(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
}

/// With its line end, which may be all that differs.
std::string_view rest_of_line(std::string_view text, std::size_t start) {
    const std::string_view rest = text.substr(start, bytes_sampled);
    const std::size_t end = rest.find('\n');
    return end == std::string_view::npos ? rest : rest.substr(0, end + 1);
}

bool looks_binary(std::string_view bytes, std::string_view quoted) {
    return bytes.substr(0, bytes_sampled).find('\0') != std::string_view::npos ||
           find_invalid_utf8(quoted) != std::string_view::npos;
}

}  // namespace

std::string first_difference(std::string_view before, std::string_view after) {
    const auto offset =
        static_cast<std::size_t>(std::ranges::mismatch(before, after).in1 - before.begin());
    const std::string_view common = before.substr(0, offset);

    const std::size_t line_start = common.rfind('\n') + 1;
    std::size_t start = std::max(line_start, offset - std::min(offset, bytes_quoted_before));
    while (start > line_start && continues_character(before[start])) {
        --start;
    }

    std::string first = shortened(rest_of_line(before, start), bytes_quoted);
    std::string second = shortened(rest_of_line(after, start), bytes_quoted);
    if (looks_binary(before, first) || looks_binary(after, second)) {
        return fmt::format("from byte {}", offset);
    }
    if (first.ends_with('\n') && second.ends_with('\n')) {
        first.pop_back();
        second.pop_back();
    }

    const std::string lead = start > line_start ? "..." : "";
    return fmt::format("line {}: {} -> {}", std::ranges::count(common, '\n') + 1,
                       compact_json(json::value(lead + first)),
                       compact_json(json::value(lead + second)));
}

}  // namespace tenon::cli
