#pragma once

#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tenon/sdk/fault.hpp"

namespace tenon::table_detail {

/// A title, a header or a row: one line, or several if a quoted cell holds line breaks.
struct CsvRecord {
    int line = 0;
    bool follows_blank = false;

    std::vector<std::string> cells;  ///< Trimmed, and up to the last filled one, so never empty.
    std::size_t width = 0;           ///< With the empty cells at its end.

    std::size_t filled() const;
};

struct CsvRecords {
    std::vector<CsvRecord> records;  ///< Without those that have no filled cell.

    /// A misplaced quote, which ended the reading. It has a line, but no file.
    std::optional<Fault> fault;
};

/// The part of a table's text that holds its records.
struct CsvBody {
    std::string_view text;  ///< Every line ends with a line feed.
    int first_line = 1;
};

/// Reads at most `limit` records.
CsvRecords read_records(CsvBody body, char delimiter,
                        std::size_t limit = std::numeric_limits<std::size_t>::max());

}  // namespace tenon::table_detail
