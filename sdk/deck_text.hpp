#pragma once

#include <string>
#include <string_view>

#include "tenon/sdk/json.hpp"

namespace tenon {

/// A parameter as text for an application's input deck: a number as `number_text`, true and false
/// as 1 and 0. Text that holds a line break, another control character or one of the application's
/// `metacharacters` could become more than a value, and is INVALID_VALUE at `pointer`.
std::string deck_text(const json::value& value, std::string_view metacharacters,
                      const std::string& pointer);

}  // namespace tenon
