#pragma once

#include <functional>
#include <span>
#include <string_view>

#include "tenon/workflow/expression/value.hpp"

namespace tenon::workflow {

/// A call whose arguments are all known.
struct Call {
    std::string_view user;  ///< "min()", for faults.
    std::span<const Value> arguments;
};

/// A function of the expression language. Its faults have no place.
struct Function {
    std::string_view usage;  ///< "round(x, digits)".
    std::size_t fewest_arguments = 1;
    std::size_t most_arguments = 1;
    std::function<Value(const Call&)> apply;

    std::string_view name() const { return usage.substr(0, usage.find('(')); }
};

/// Throws UNKNOWN_NAME, or INVALID_EXPRESSION if it does not take that many arguments.
const Function& require_function(std::string_view name, std::size_t argument_count);

}  // namespace tenon::workflow
