#pragma once

#include <string_view>

#include "tenon/workflow/expression/value.hpp"

// The operators of expressions, on known values. Their faults have no place.

namespace tenon::workflow {

/// Throws WRONG_TYPE: "<user> needs <expected>, not <found>".
[[noreturn]] void refuse_operand(std::string_view user, std::string_view expected,
                                 const json::value& found);

/// `user` names what needs it, for the fault.
double number_for(std::string_view user, const json::value& value);
bool truth_for(std::string_view user, const json::value& value);

/// The number in normal form. Infinity and NaN are faults.
json::value finite_result(std::string_view user, double number);

/// `+ - * / % **`. Whole numbers stay exact while they fit 64 bits. `+` also joins text and lists.
json::value calculate(const json::value& left, std::string_view sign, const json::value& right);

/// Text that spells the number or the truth that it is compared with is a fault, as in `'2' == 2`:
/// a plain false would leave cases out unnoticed.
bool are_equal(const json::value& left, const json::value& right);

/// `== != < <= > >=`, `in` and `not in`. Only two numbers or two texts have an order.
bool compare(const json::value& left, std::string_view sign, const json::value& right);

/// `holder[key]`: a field of a map or a file, an item of a list, or a field of each item.
Value select(const Value& holder, const json::value& key);

}  // namespace tenon::workflow
