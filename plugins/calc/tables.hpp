#pragma once

#include <string>
#include <string_view>

#include "tenon/sdk/protocol.hpp"

namespace tenon::calc {

/// The route's schema, with `rows` and its options in each entry of `tables`.
std::string with_table_fields(std::string_view schema);

/// The place of each entry of `tables` -> {"header", "rows"}, the rows being lists of cells. One
/// whose file a node has yet to write has no rows.
json::object read_tables(const json::object& fields, const std::vector<InputFile>& inputs);

}  // namespace tenon::calc
