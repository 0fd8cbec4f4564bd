#include "tenon/workflow/expression/formatting.hpp"

#include <charconv>

#include <fmt/format.h>

#include "tenon/sdk/number.hpp"
#include "tenon/sdk/text.hpp"
#include "tenon/workflow/expression/file_handle.hpp"

namespace tenon::workflow {
namespace {

constexpr int most_width_digits = 3;

[[noreturn]] void refuse_pattern(std::string message) {
    throw Error("INVALID_VALUE", std::move(message),
                "a pattern has fields such as {}, {:.2f}, {:03d} and {:>8}; {{ is a brace");
}

void require_modest_width(std::string_view style) {
    int digits = 0;
    for (const char character : style) {
        const bool counts = character <= '9' && character >= (digits == 0 ? '1' : '0');
        digits = counts ? digits + 1 : 0;
        if (digits > most_width_digits) {
            refuse_pattern(fmt::format("the width or precision of {{:{}}} is above 999", style));
        }
    }
}

template <class T>
std::string in_style(std::string_view style, const T& value) {
    return fmt::format(fmt::runtime(fmt::format("{{:{}}}", style)), value);
}

std::string number_in_style(std::string_view style, const json::value& number) {
    if (style.ends_with('%')) {
        const std::string fixed = std::string(style.substr(0, style.size() - 1)) + 'f';
        return in_style(fixed, 100 * number.to_number<double>()) + '%';
    }

    const bool wants_real = std::string_view("eEfFgG").find(style.back()) != std::string::npos ||
                            style.find('.') != std::string::npos;
    if (wants_real || number.is_double()) {
        return in_style(style, number.to_number<double>());
    }
    return number.is_int64() ? in_style(style, number.get_int64())
                             : in_style(style, number.get_uint64());
}

std::string styled(std::string_view style, const json::value& value) {
    if (style.empty()) {
        return text_of(value);
    }
    require_modest_width(style);

    const auto refuse = [&] {
        refuse_pattern(fmt::format("{{:{}}} cannot show {}", style, shown(value)));
    };
    // 'c' would make any byte of a number, and 'L' asks for a locale.
    if (style.ends_with('c') || style.find_first_of("L{") != std::string::npos) {
        refuse();
    }

    std::string text;
    try {
        text = value.is_number() ? number_in_style(style, value) : in_style(style, text_of(value));
    } catch (const fmt::format_error&) {
        refuse();
    }
    return text;
}

/// `field` is what stands between the braces. `next` counts the fields that have no number.
std::string filled_field(std::string_view field, std::span<const Value> values, std::size_t& next) {
    const std::string_view number = field.substr(0, field.find(':'));
    const std::string_view style = field.substr(std::min(field.size(), number.size() + 1));

    std::size_t index = values.size();
    if (number.empty()) {
        index = next++;
    } else if (std::from_chars(number.begin(), number.end(), index).ptr != number.end()) {
        refuse_pattern(fmt::format("the field {{{}}} has a name, not a number", field));
    }

    if (index >= values.size()) {
        refuse_pattern(fmt::format("the pattern asks for more than the {} given",
                                   counted(values.size(), "value")));
    }
    return styled(style, *values[index]);
}

}  // namespace

void refuse_file_as_text() {
    throw Error("WRONG_TYPE", "a file cannot be used as text",
                "list it under `files`, and use the name that you give it there; a file's own "
                "name is .name or .stem");
}

std::string text_of(const json::value& value) {
    if (holds_file(value)) {
        refuse_file_as_text();
    }
    if (value.is_null()) {
        throw Error("WRONG_TYPE", "null cannot be used as text",
                    "give a value in its place, as in x ?? ''");
    }
    if (value.is_string()) {
        return std::string(value.get_string());
    }
    return value.is_number() ? number_text(value) : compact_json(value);
}

std::string format_values(std::string_view pattern, std::span<const Value> values) {
    if (!values.empty() && pattern.find('{') == std::string_view::npos) {
        refuse_pattern("the pattern has no field for the values");
    }

    std::string text;
    ResultSize size;
    std::size_t next = 0;

    while (!pattern.empty()) {
        if (pattern.starts_with("{{") || pattern.starts_with("}}")) {
            text += pattern.front();
            pattern.remove_prefix(2);
        } else if (pattern.front() != '{' && pattern.front() != '}') {
            text += pattern.front();
            pattern.remove_prefix(1);
        } else {
            const std::size_t end = pattern.find('}');
            if (end == 0 || end == std::string_view::npos) {
                refuse_pattern("the pattern has a brace with no partner");
            }
            const std::string field = filled_field(pattern.substr(1, end - 1), values, next);
            size.add_bytes(field.size());
            text += field;
            pattern.remove_prefix(end + 1);
        }
    }
    return text;
}

}  // namespace tenon::workflow
