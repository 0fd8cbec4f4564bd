#pragma once

#include <cstddef>
#include <optional>
#include <utility>

#include "tenon/sdk/json.hpp"

namespace tenon::registry::validator {

/// An answer that may depend on values not known yet. "And" is the least, "or" the greatest.
enum class Truth { no, maybe, yes };

inline Truth truth_of(bool holds) {
    return holds ? Truth::yes : Truth::no;
}

/// Any JSON number without rounding.
long double exact_number(const json::value& number);

/// Exact in the shortest decimals that read back the same, so 0.3 is a multiple of 0.1.
bool is_multiple(const json::value& number, const json::value& divisor);

/// Equality as JSON Schema has it: 1 equals 1.0. An unknown in `value` may equal anything.
Truth equals(const json::value& value, const json::value& other);

bool holds_unknown(const json::value& value);

/// The positions of the first item that is known to repeat an earlier one, and of that one.
std::optional<std::pair<std::size_t, std::size_t>> find_repeat(const json::array& items);

}  // namespace tenon::registry::validator
