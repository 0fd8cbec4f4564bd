#include "tenon/sdk/number.hpp"

#include <charconv>
#include <clocale>
#include <cmath>
#include <cstdlib>

#include <fmt/format.h>

namespace tenon {
namespace {

constexpr double two_to_63 = 9223372036854775808.0;

template <class Integer>
std::optional<Integer> parse_integer(std::string_view text) {
    Integer integer = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), integer);
    if (error != std::errc() || end != text.end()) {
        return std::nullopt;
    }
    return integer;
}

/// `from_chars` takes no plus sign.
std::string_view without_plus(std::string_view text) {
    return text.starts_with('+') && !text.starts_with("+-") ? text.substr(1) : text;
}

/// The shortest digits of a whole double beyond 64 bits, padded with zeros.
std::string huge_whole_text(double number) {
    std::string digits = fmt::format("{}", std::abs(number));
    const std::size_t exponent_at = digits.find('e');
    const std::size_t exponent = std::stoul(digits.substr(exponent_at + 1));

    digits.erase(exponent_at);
    std::erase(digits, '.');
    digits.resize(exponent + 1, '0');
    return number < 0 ? "-" + digits : digits;
}

}  // namespace

json::value normal_number(double number) {
    if (std::trunc(number) != number || number < -two_to_63 || number >= 2 * two_to_63) {
        return number;
    }
    if (number < two_to_63) {
        return static_cast<std::int64_t>(number);
    }
    return static_cast<std::uint64_t>(number);
}

void normalise_numbers(json::value& value) {
    if (value.is_double()) {
        value = normal_number(value.get_double());
    } else if (value.is_array()) {
        for (json::value& item : value.get_array()) {
            normalise_numbers(item);
        }
    } else if (value.is_object()) {
        for (json::key_value_pair& member : value.get_object()) {
            normalise_numbers(member.value());
        }
    }
}

std::string number_text(double number) {
    const json::value normal = normal_number(number);
    if (!normal.is_double()) {
        return number_text(normal);
    }
    if (std::isfinite(number) && std::trunc(number) == number) {
        return huge_whole_text(number);
    }
    return fmt::format("{}", number);
}

std::string number_text(const json::value& number) {
    if (number.is_int64()) {
        return fmt::to_string(number.get_int64());
    }
    if (number.is_uint64()) {
        return fmt::to_string(number.get_uint64());
    }
    return number_text(number.as_double());
}

std::string python_double_text(double number) {
    // fmt turns to an exponent at the same sizes as Python, but leaves whole numbers bare.
    std::string text = fmt::format("{}", number);
    if (text.find_first_of(".e") == std::string::npos) {
        text += ".0";
    }
    return text;
}

std::optional<double> parse_double(std::string_view text) {
    text = without_plus(text);

    double number = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
    if (end != text.end() || error == std::errc::invalid_argument) {
        return std::nullopt;
    }
    if (error == std::errc::result_out_of_range) {
        // `from_chars` does not say whether the number was too small or too large.
        static const locale_t c_locale = newlocale(LC_ALL_MASK, "C", nullptr);
        number = strtod_l(std::string(text).c_str(), nullptr, c_locale);
    }
    return std::isfinite(number) ? std::optional(number) : std::nullopt;
}

std::optional<json::value> parse_number(std::string_view text) {
    if (const auto integer = parse_integer<std::int64_t>(without_plus(text))) {
        return json::value(*integer);
    }
    if (const auto integer = parse_integer<std::uint64_t>(without_plus(text))) {
        return json::value(*integer);
    }
    if (const auto number = parse_double(text)) {
        return normal_number(*number);
    }
    return std::nullopt;
}

}  // namespace tenon
