#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tenon/sdk/json.hpp"

// Tables as people save them, and CSV as Tenon writes it.

namespace tenon {

constexpr std::uint64_t table_size_limit = 64UL << 20;

/// What the user says about a table. The rest is told from the text, or is a fault that names the
/// option which settles it.
struct TableOptions {
    std::optional<char> delimiter;
    std::optional<char> decimal;          ///< A point or a comma.
    std::optional<int> header_row;        ///< The line on which the header starts, from 1.
    std::optional<std::string> encoding;  ///< A name that iconv knows. UTF-8 if not given.

    /// Not the user's to say: a table with more rows is refused before it is built.
    std::size_t most_rows = table_size_limit;
};

/// "delimiter", "decimal", "header_row" and "encoding".
const std::vector<std::string>& table_option_names();

/// Reads those keys of a map, and ignores others and null. Throws INVALID_VALUE for each bad one,
/// with a `pointer` such as "/delimiter". A delimiter is one character, or "tab".
TableOptions read_table_options(const json::object& fields);

struct Table {
    std::vector<std::string> columns;  ///< Distinct and not empty.

    /// Objects that have every column, in order. An empty cell is null. The other cells of a column
    /// are all numbers, in normal form, or all text. There may be no row.
    json::array rows;

    std::vector<int> lines;  ///< The line on which each row starts.
    int header_line = 0;
};

/// `name` is how faults name the file. Throws INVALID_TABLE, AMBIGUOUS_TABLE, INVALID_ENCODING or
/// LIMIT_EXCEEDED, with file, line and excerpt.
Table read_table(const std::string& name, std::string_view bytes, const TableOptions& options = {});

/// One line of CSV with its line feed. Null is an empty cell, a number is its `number_text`, and a
/// list or a map is JSON. Text that a spreadsheet would take for a formula gets a leading
/// apostrophe.
std::string csv_line(const json::array& cells);

/// A header and a line for each object of `rows`. A member that is missing is an empty cell.
std::string csv_text(const std::vector<std::string>& columns, const json::array& rows);

}  // namespace tenon
