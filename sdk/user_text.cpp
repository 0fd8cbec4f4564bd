#include "tenon/sdk/user_text.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "tenon/sdk/excerpt.hpp"
#include "tenon/sdk/number.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon {
namespace {

std::string_view without_sign(std::string_view text) {
    return text.starts_with('+') || text.starts_with('-') ? text.substr(1) : text;
}

std::size_t leading_digits(std::string_view text) {
    const auto is_digit = [](char character) { return character >= '0' && character <= '9'; };
    return static_cast<std::size_t>(std::ranges::find_if_not(text, is_digit) - text.begin());
}

}  // namespace

std::optional<Fault> encoding_fault(std::string_view bytes) {
    const std::size_t offset = std::min(find_invalid_utf8(bytes), bytes.find('\0'));
    if (offset == std::string_view::npos) {
        return std::nullopt;
    }

    Fault fault{.code = "INVALID_ENCODING"};
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
        fault.message = "expected UTF-8 text, found the byte order mark of UTF-16";
    } else if (bytes[offset] == '\0') {
        fault.message = "expected UTF-8 text, found a zero byte, as in UTF-16 or a binary file";
    } else {
        fault.message = fmt::format("expected UTF-8 text, found the byte 0x{:02X}",
                                    static_cast<unsigned char>(bytes[offset]));
    }

    place_at_offset(fault, bytes, offset);
    if (fault.excerpt.find('\0') != std::string::npos) {
        fault.excerpt.clear();
    }
    return fault;
}

bool is_decimal(std::string_view text) {
    text = without_sign(text);
    const std::size_t whole_digits = leading_digits(text);
    text.remove_prefix(whole_digits);

    std::size_t fraction_digits = 0;
    if (text.starts_with('.')) {
        fraction_digits = leading_digits(text.substr(1));
        text.remove_prefix(1 + fraction_digits);
    }
    if (whole_digits + fraction_digits == 0) {
        return false;
    }

    if (text.starts_with('e') || text.starts_with('E')) {
        const std::string_view exponent = without_sign(text.substr(1));
        return !exponent.empty() && leading_digits(exponent) == exponent.size();
    }
    return text.empty();
}

bool is_digit_code(std::string_view decimal) {
    constexpr std::size_t digits_that_always_fit = 18;

    const std::string_view digits = without_sign(decimal);
    const std::size_t whole_digits = leading_digits(digits);
    if (whole_digits > 1 && digits.starts_with('0')) {
        return true;
    }
    if (whole_digits < digits.size() || whole_digits <= digits_that_always_fit) {
        return false;
    }

    const std::optional<json::value> number = parse_number(decimal);
    return !number || without_sign(number_text(*number)) != digits;
}

}  // namespace tenon
