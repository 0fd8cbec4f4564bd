#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "tenon/workflow/expression/expression.hpp"

// From text to trees. Faults are placed: INVALID_EXPRESSION, UNKNOWN_NAME for a function, and
// LIMIT_EXCEEDED.

namespace tenon::workflow {

/// The text with each `$${{` as `${{`. Nothing if it holds an expression.
std::optional<std::string> literal_text(std::string_view text);

/// Text that holds `${{ }}`. If that is the whole of it, the expression keeps its type.
Expression parse_embedded(Origin origin);

/// An expression with or without `${{ }}` around it.
Expression parse_bare(Origin origin);

}  // namespace tenon::workflow
