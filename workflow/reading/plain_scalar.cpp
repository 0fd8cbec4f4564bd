// The core schema of YAML 1.2, except that digits which a number would lose make text.

#include <algorithm>
#include <charconv>

#include <fmt/format.h>

#include "tenon/sdk/number.hpp"
#include "tenon/sdk/text.hpp"
#include "tenon/sdk/user_text.hpp"
#include "tenon/workflow/element.hpp"

namespace tenon::workflow {
namespace {

bool is_spelt_as(std::string_view text, std::initializer_list<std::string_view> spellings) {
    return std::ranges::find(spellings, text) != spellings.end();
}

bool spells_non_finite(std::string_view text) {
    const bool has_sign = text.starts_with('+') || text.starts_with('-');
    return is_spelt_as(text.substr(has_sign ? 1 : 0), {".inf", ".Inf", ".INF"}) ||
           is_spelt_as(text, {".nan", ".NaN", ".NAN"});
}

/// "0x1F" or "0o17", if it fits 64 bits.
std::optional<json::value> prefixed_integer(std::string_view text) {
    if (!text.starts_with("0x") && !text.starts_with("0o")) {
        return std::nullopt;
    }

    const int base = text[1] == 'x' ? 16 : 8;
    std::uint64_t integer = 0;
    const auto [end, error] = std::from_chars(text.begin() + 2, text.end(), integer, base);
    if (error != std::errc() || end != text.end()) {
        return std::nullopt;
    }
    return parse_number(fmt::to_string(integer));
}

[[noreturn]] void refuse_non_finite(std::string_view text) {
    throw Error("INVALID_VALUE",
                fmt::format("expected a finite number, found {}", shortened(text, 40)),
                "put it in quotes if it is text");
}

/// Nothing for text.
std::optional<json::value> typed_scalar(std::string_view text) {
    if (is_spelt_as(text, {"", "~", "null", "Null", "NULL"})) {
        return json::value(nullptr);
    }
    if (is_spelt_as(text, {"true", "True", "TRUE"})) {
        return json::value(true);
    }
    if (is_spelt_as(text, {"false", "False", "FALSE"})) {
        return json::value(false);
    }
    if (spells_non_finite(text)) {
        refuse_non_finite(text);
    }
    if (!is_decimal(text) || is_digit_code(text)) {
        return prefixed_integer(text);
    }

    std::optional<json::value> number = parse_number(text);
    if (!number) {
        refuse_non_finite(text);
    }
    return number;
}

}  // namespace

Element plain_scalar(std::string_view text) {
    Element element;
    if (std::optional<json::value> typed = typed_scalar(text)) {
        element.scalar = std::move(*typed);
        element.spelling = text;
    } else {
        element.scalar = text;
    }
    return element;
}

}  // namespace tenon::workflow
