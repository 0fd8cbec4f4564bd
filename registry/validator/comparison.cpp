#include "tenon/registry/validator/comparison.hpp"

#include <algorithm>
#include <cstdint>
#include <limits>
#include <numeric>
#include <unordered_set>

#include <boost/container_hash/hash.hpp>

#include "tenon/registry/placeholder.hpp"
#include "tenon/sdk/number.hpp"

namespace tenon::registry::validator {
namespace {

static_assert(std::numeric_limits<long double>::digits >= 64, "must hold any 64-bit integer");

/// A magnitude, digits * 10^exponent, where the digits do not end in zero.
struct Decimal {
    std::uint64_t digits = 0;
    int exponent = 0;
};

Decimal to_decimal(const json::value& number) {
    std::string text = number_text(number);
    text.erase(0, text.find_first_not_of('-'));

    Decimal decimal;
    if (const std::size_t mark = text.find('e'); mark != std::string::npos) {
        decimal.exponent = std::stoi(text.substr(mark + 1));
        text.erase(mark);
    }
    if (const std::size_t point = text.find('.'); point != std::string::npos) {
        text.erase(point, 1);
        decimal.exponent -= static_cast<int>(text.size() - point);
    }
    while (text.size() > 1 && text.ends_with('0')) {
        text.pop_back();
        ++decimal.exponent;
    }
    decimal.digits = std::stoull(text);
    return decimal;
}

Truth lists_equal(const json::array& list, const json::array& other) {
    Truth truth = truth_of(list.size() == other.size());
    for (std::size_t index = 0; truth != Truth::no && index < list.size(); ++index) {
        truth = std::min(truth, equals(list[index], other[index]));
    }
    return truth;
}

Truth maps_equal(const json::object& map, const json::object& other) {
    Truth truth = truth_of(map.size() == other.size());
    for (const auto* member = map.begin(); truth != Truth::no && member != map.end(); ++member) {
        const json::value* counterpart = other.if_contains(member->key());
        truth = counterpart == nullptr ? Truth::no
                                       : std::min(truth, equals(member->value(), *counterpart));
    }
    return truth;
}

/// Equal values have equal hashes, whatever the form of their numbers and the order of their keys.
std::size_t hash_of(const json::value& value) {
    if (value.is_number()) {
        // In two parts, since `std::hash` of a long double drops the last digits of large integers.
        const auto rounded = static_cast<double>(exact_number(value));
        const auto rest = static_cast<double>(exact_number(value) - rounded);
        return std::hash<double>()(rounded) + std::hash<double>()(rest);
    }
    if (value.is_string()) {
        return std::hash<std::string_view>()(value.get_string());
    }

    std::size_t hash = value.is_bool() && value.get_bool() ? 1 : 0;
    if (value.is_array()) {
        for (const json::value& item : value.get_array()) {
            boost::hash_combine(hash, hash_of(item));
        }
    } else if (value.is_object()) {
        for (const json::key_value_pair& member : value.get_object()) {
            std::size_t member_hash = std::hash<std::string_view>()(member.key());
            boost::hash_combine(member_hash, hash_of(member.value()));
            hash += member_hash;
        }
    }
    boost::hash_combine(hash, value.kind());
    return hash;
}

}  // namespace

long double exact_number(const json::value& number) {
    if (number.is_int64()) {
        return static_cast<long double>(number.get_int64());
    }
    if (number.is_uint64()) {
        return static_cast<long double>(number.get_uint64());
    }
    return number.get_double();
}

bool is_multiple(const json::value& number, const json::value& divisor) {
    const Decimal whole = to_decimal(number);
    const Decimal part = to_decimal(divisor);
    if (whole.digits == 0) {
        return true;
    }
    if (whole.exponent < part.exponent) {
        return false;
    }

    // What the digits do not cancel must be cancelled by the spare powers of ten.
    std::uint64_t rest = part.digits / std::gcd(whole.digits, part.digits);
    for (int power = part.exponent; power < whole.exponent; ++power) {
        rest /= std::gcd(rest, std::uint64_t{10});
    }
    return rest == 1;
}

Truth equals(const json::value& value, const json::value& other) {
    if (is_unknown(value)) {
        return Truth::maybe;
    }
    if (value.is_number() && other.is_number()) {
        return truth_of(exact_number(value) == exact_number(other));
    }
    if (value.is_array() && other.is_array()) {
        return lists_equal(value.get_array(), other.get_array());
    }
    if (value.is_object() && other.is_object()) {
        return maps_equal(value.get_object(), other.get_object());
    }
    return truth_of(value == other);
}

bool holds_unknown(const json::value& value) {
    if (value.is_array()) {
        return std::ranges::any_of(value.get_array(), holds_unknown);
    }
    if (value.is_object()) {
        return std::ranges::any_of(value.get_object(), [](const json::key_value_pair& member) {
            return holds_unknown(member.value());
        });
    }
    return is_unknown(value);
}

std::optional<std::pair<std::size_t, std::size_t>> find_repeat(const json::array& items) {
    const auto hash = [&](std::size_t index) { return hash_of(items[index]); };
    const auto equal = [&](std::size_t one, std::size_t other) {
        return equals(items[one], items[other]) == Truth::yes;
    };
    std::unordered_set<std::size_t, decltype(hash), decltype(equal)> met(items.size(), hash, equal);

    for (std::size_t index = 0; index < items.size(); ++index) {
        if (holds_unknown(items[index])) {
            continue;
        }
        const auto [earlier, is_new] = met.insert(index);
        if (!is_new) {
            return std::pair(index, *earlier);
        }
    }
    return std::nullopt;
}

}  // namespace tenon::registry::validator
