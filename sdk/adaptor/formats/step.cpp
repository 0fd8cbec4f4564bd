#include <algorithm>
#include <charconv>
#include <vector>

#include <fmt/format.h>

#include "tenon/sdk/adaptor/formats/format_checks.hpp"
#include "tenon/sdk/adaptor/formats/geometry.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon {
namespace {

/// Removes the text up to and with `end`.
void skip_step_text(std::string_view& rest, std::string_view end) {
    const std::size_t at = rest.find(end);
    if (at == std::string_view::npos) {
        throw_damaged("it ends within a string or a comment");
    }
    rest.remove_prefix(at + end.size());
}

std::uint64_t take_step_number(std::string_view& rest) {
    std::uint64_t number = 0;
    const auto [end, error] = std::from_chars(rest.data(), rest.data() + rest.size(), number);
    if (error != std::errc()) {
        throw_damaged("an entity has no number");
    }

    rest.remove_prefix(end - rest.data());
    rest = trimmed(rest);
    return number;
}

}  // namespace

std::map<std::string, std::size_t> read_step_entities(std::string_view bytes) {
    std::string_view rest = trimmed(without_bom(bytes));
    if (!rest.starts_with("ISO-10303-21;")) {
        throw_damaged("it is not a STEP file");
    }
    if (!rest.ends_with("END-ISO-10303-21;")) {
        throw_damaged("the STEP file is cut short");
    }

    std::map<std::string, std::size_t> counts;
    std::vector<std::uint64_t> defined;
    std::vector<std::uint64_t> referred;
    while (!rest.empty()) {
        const char mark = rest.front();
        rest.remove_prefix(1);

        if (mark == '\'') {
            skip_step_text(rest, "'");
        } else if (mark == '/' && rest.starts_with('*')) {
            skip_step_text(rest, "*/");
        } else if (mark == '#') {
            const std::uint64_t number = take_step_number(rest);
            if (rest.starts_with('=')) {
                defined.push_back(number);
                ++counts[std::string(trimmed(rest.substr(1, rest.find_first_of("(;") - 1)))];
            } else {
                referred.push_back(number);
            }
        }
    }

    std::ranges::sort(defined);
    for (const std::uint64_t number : referred) {
        if (!std::ranges::binary_search(defined, number)) {
            throw_damaged(fmt::format("the entity #{} is used and not defined", number));
        }
    }
    return counts;
}

}  // namespace tenon
