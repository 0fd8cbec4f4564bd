#pragma once

#include <optional>
#include <string_view>

#include "tenon/sdk/json.hpp"

namespace tenon::table_detail {

/// The number in a cell. The other mark, an apostrophe or a no-break space may group its thousands.
/// Nothing for text, and for digits that a number would lose.
std::optional<json::value> cell_number(std::string_view cell, char decimal_mark);

/// True if it is a number with either mark, even one with a leading zero.
bool looks_numeric(std::string_view cell);

}  // namespace tenon::table_detail
