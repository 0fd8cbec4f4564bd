#pragma once

#include <optional>
#include <string_view>

#include "tenon/sdk/fault.hpp"

// The rules that documents and tables share.

namespace tenon {

constexpr std::string_view no_break_space = "\xC2\xA0";

/// INVALID_ENCODING, with line and column, unless the bytes are UTF-8 text. The caller adds the
/// file and a hint.
std::optional<Fault> encoding_fault(std::string_view bytes);

/// True for a decimal number, such as "-1.5e3", "+2", "3." or ".5", of any size.
bool is_decimal(std::string_view text);

/// True for a decimal that is an identifier, because a number would lose some of its digits: it has
/// a leading zero ("007"), or is an integer that neither 64 bits nor a double can give back.
bool is_digit_code(std::string_view decimal);

}  // namespace tenon
