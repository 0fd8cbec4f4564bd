#pragma once

#include <optional>
#include <string_view>

#include "tenon/sdk/table/records.hpp"
#include "tenon/sdk/table/source.hpp"

namespace tenon::table_detail {

/// The character of a line such as "sep=;", with which Excel is told the delimiter.
std::optional<char> declared_delimiter(std::string_view line);

/// The comma, semicolon or tab that makes a table of the body. Throws AMBIGUOUS_TABLE if several
/// do. If none does, it is the one under which the table's faults make most sense.
char find_delimiter(const TableSource& source, CsvBody body, const TableOptions& options);

}  // namespace tenon::table_detail
