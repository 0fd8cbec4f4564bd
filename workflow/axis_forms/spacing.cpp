#include "tenon/workflow/axis_forms/spacing.hpp"

#include <algorithm>
#include <limits>

#include <boost/multiprecision/cpp_bin_float.hpp>
#include <boost/multiprecision/cpp_int.hpp>
#include <fmt/format.h>

#include "tenon/sdk/number.hpp"

namespace tenon::workflow {
namespace {

namespace multiprecision = boost::multiprecision;

using BigInteger =
    multiprecision::number<multiprecision::cpp_int_backend<>, multiprecision::et_off>;

/// Computed with integers alone, so no processor or maths library decides a bit.
using WideFloat = multiprecision::cpp_bin_float_50;

/// digits / 10^places.
struct ExactDecimal {
    BigInteger digits;
    int places = 0;

    explicit ExactDecimal(const json::value& number) {
        const std::string text = number_text(number);
        const std::size_t exponent_at = std::min(text.find('e'), text.size());

        bool is_in_fraction = false;
        for (const char character : text.substr(0, exponent_at)) {
            is_in_fraction = is_in_fraction || character == '.';
            if (character >= '0') {
                digits = digits * 10 + (character - '0');
                places += is_in_fraction ? 1 : 0;
            }
        }

        // Only a number below 1 is written with an exponent, so `places` never falls below 0.
        places -= exponent_at < text.size() ? std::stoi(text.substr(exponent_at + 1)) : 0;
        digits *= text.starts_with('-') ? -1 : 1;
    }

    BigInteger with_places(int wanted) const {
        return digits * pow(BigInteger(10), static_cast<unsigned>(wanted - places));
    }
};

json::value rounded_decimal(const BigInteger& digits, int places) {
    std::string text = digits.str();

    // A whole number is read without an exponent, which keeps it exact up to 64 bits.
    for (; places > 0 && text.size() > 1 && text.ends_with('0'); --places) {
        text.pop_back();
    }
    return *parse_number(places == 0 ? text : fmt::format("{}e-{}", text, places));
}

}  // namespace

std::uint64_t count_steps(const json::value& from, const json::value& to, const json::value& step) {
    const ExactDecimal first(from);
    const ExactDecimal last(to);
    const ExactDecimal stride(step);
    const int places = std::max({first.places, last.places, stride.places});

    const BigInteger span = last.with_places(places) - first.with_places(places);
    if (span.sign() * stride.digits.sign() < 0) {
        return 0;
    }

    const BigInteger count = span / stride.with_places(places) + 1;
    const BigInteger largest = std::numeric_limits<std::uint64_t>::max();
    return std::min(count, largest).convert_to<std::uint64_t>();
}

json::array stepped_values(const json::value& from, const json::value& step, std::uint64_t count) {
    const ExactDecimal first(from);
    const ExactDecimal stride(step);
    const int places = std::max(first.places, stride.places);
    const BigInteger increment = stride.with_places(places);

    json::array values;
    values.reserve(count);
    for (BigInteger digits = first.with_places(places); values.size() < count;
         digits += increment) {
        values.push_back(rounded_decimal(digits, places));
    }
    return values;
}

json::array evenly_spaced_values(const json::value& from, const json::value& to,
                                 std::uint64_t count) {
    // Enough for any quotient that ends, and far more than a double holds of one that does not.
    constexpr int further_places = 40;

    const ExactDecimal first(from);
    const ExactDecimal last(to);
    const int places = std::max(first.places, last.places) + further_places;
    const BigInteger start = first.with_places(places);
    const BigInteger span = last.with_places(places) - start;
    const std::uint64_t intervals = std::max<std::uint64_t>(count - 1, 1);

    json::array values;
    values.reserve(count);
    for (std::uint64_t index = 0; index < count; ++index) {
        values.push_back(rounded_decimal(start + span * index / intervals, places));
    }
    return values;
}

json::array log_spaced_values(const json::value& from, const json::value& to, std::uint64_t count) {
    const WideFloat first(number_text(from));
    const WideFloat last(number_text(to));
    const WideFloat ratio = exp(log(last / first) / std::max<std::uint64_t>(count - 1, 1));

    json::array values;
    values.reserve(count);
    for (WideFloat value = first; values.size() < count; value *= ratio) {
        values.push_back(normal_number(value.convert_to<double>()));
    }

    values.front() = from;
    values.back() = to;
    return values;
}

}  // namespace tenon::workflow
