#pragma once

#include <span>

#include "tenon/sdk/table/records.hpp"
#include "tenon/sdk/table/source.hpp"

namespace tenon::table_detail {

/// The one decimal mark of a table, as its columns of numbers show it. Throws AMBIGUOUS_TABLE if a
/// value depends on the mark and they do not show it, or if they show both.
char find_decimal_mark(const TableSource& source, std::span<const CsvRecord> rows, char delimiter);

}  // namespace tenon::table_detail
