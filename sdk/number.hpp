#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "tenon/sdk/json.hpp"

namespace tenon {

/// A finite number in its one form: an integer if it is whole and fits 64 bits, else a double.
/// Equal numbers therefore give equal JSON, equal text and equal cache keys.
json::value normal_number(double number);

/// Puts every number of a tree into that form.
void normalise_numbers(json::value& value);

/// Whole numbers without a point, others in the shortest form that reads back the same.
std::string number_text(double number);
std::string number_text(const json::value& number);

/// A double as Python's `repr` writes it: 100.0, 0.0001, 1e-05, 1e+16.
std::string python_double_text(double number);

/// The nearest double to the whole of `text`, such as "-1.5e3", "+2" or ".5". Nothing if it is not
/// a decimal number or is too large for a double. A number too small for one is zero.
std::optional<double> parse_double(std::string_view text);

/// The same in normal form. Integers that fit 64 bits are exact.
std::optional<json::value> parse_number(std::string_view text);

}  // namespace tenon
