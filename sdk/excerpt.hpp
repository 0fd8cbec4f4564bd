#pragma once

#include <cstddef>
#include <string_view>

#include "tenon/sdk/fault.hpp"

namespace tenon {

/// Sets the fault's line, column and excerpt from a byte offset in the text.
void place_at_offset(Fault& fault, std::string_view text, std::size_t offset);

/// Sets the fault's excerpt from its line and column. A very long line is cut after the column,
/// and left out if the column itself lies far along it.
void add_excerpt(Fault& fault, std::string_view text);

}  // namespace tenon
