#include "tenon/sdk/adaptor/formats/byte_reader.hpp"

#include <charconv>
#include <cmath>
#include <utility>

#include <fmt/format.h>

#include "tenon/sdk/adaptor/formats/format_checks.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon {
namespace {

template <class Number>
Number finite_number_in(std::string_view text) {
    const std::string_view digits = trimmed(text);

    Number number{};
    const auto [end, error] = std::from_chars(digits.begin(), digits.end(), number);
    if (error != std::errc() || end != digits.end() || !std::isfinite(number)) {
        throw_damaged(
            fmt::format("expected a number, found '{}'", valid_utf8(shortened(digits, 40))));
    }
    return number;
}

}  // namespace

std::string_view ByteReader::line() {
    const std::string_view text = take(rest_.find('\n'));
    take(1);
    return text;
}

std::string_view ByteReader::word() {
    std::size_t start = 0;
    while (start < rest_.size() && static_cast<unsigned char>(rest_[start]) <= ' ') {
        ++start;
    }
    take(start);

    std::size_t size = 1;
    while (size < rest_.size() && static_cast<unsigned char>(rest_[size]) > ' ') {
        ++size;
    }
    return take(size);
}

long ByteReader::integer() {
    return integer_in(word());
}

double ByteReader::number() {
    return number_in(word());
}

std::size_t ByteReader::count() {
    const long announced = integer();
    if (announced < 0 || std::cmp_greater(announced, rest_.size())) {
        throw_damaged(fmt::format("it cannot hold the {} items that it announces", announced));
    }
    return static_cast<std::size_t>(announced);
}

std::string_view ByteReader::take(std::size_t size) {
    if (size > rest_.size()) {
        throw_damaged("it ends too early");
    }
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return taken;
}

long integer_in(std::string_view text) {
    return finite_number_in<long>(text);
}

double number_in(std::string_view text) {
    return finite_number_in<double>(text);
}

}  // namespace tenon
