#include "tenon/sdk/table/header.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "tenon/sdk/table/cell_number.hpp"

namespace tenon::table_detail {
namespace {

using RecordSpan = std::span<const CsvRecord>;

RecordSpan layout_sample(RecordSpan records) {
    return records.first(std::min(records.size(), layout_sample_size));
}

std::size_t record_extent(const CsvRecord& record) {
    return record.cells.size();
}

bool has_number(const CsvRecord& record) {
    return std::ranges::any_of(record.cells, looks_numeric);
}

bool has_several_cells(const CsvRecord& record) {
    return record.filled() > 1;
}

std::size_t first_filled(const CsvRecord& record) {
    const auto cell = std::ranges::find_if_not(record.cells, &std::string::empty);
    return static_cast<std::size_t>(cell - record.cells.begin());
}

bool is_column_of_numbers(RecordSpan rows, std::size_t column) {
    bool has_any = false;
    for (const CsvRecord& row : rows) {
        if (column < row.cells.size() && !row.cells[column].empty()) {
            if (!looks_numeric(row.cells[column])) {
                return false;
            }
            has_any = true;
        }
    }
    return has_any;
}

/// How many cells of the first record stand above nothing but numbers.
std::size_t count_numeric_columns(RecordSpan records) {
    const std::vector<std::string>& cells = records.front().cells;
    std::size_t count = 0;
    for (std::size_t column = 0; column < cells.size(); ++column) {
        count += !cells[column].empty() && is_column_of_numbers(records.subspan(1), column) ? 1 : 0;
    }
    return count;
}

/// Whether the record at `index` is a header with only titles and notes above it.
bool stands_below_titles(RecordSpan records, std::size_t index) {
    const CsvRecord& header = records[index];
    const RecordSpan titles = records.first(index);
    const RecordSpan rows = records.subspan(index + 1);
    if (has_number(header) || rows.empty()) {
        return false;
    }

    // ",x" above "a,b" is no title, but a header whose first column has no name.
    const auto split_titles = std::ranges::count_if(titles, has_several_cells);
    if (split_titles == 0) {
        return first_filled(titles.front()) <= first_filled(header) || header.follows_blank;
    }

    // A title that the delimiter splits could be a header above a row with a cell too many.
    const bool is_last_column_used = std::ranges::any_of(
        rows, [&](const CsvRecord& row) { return row.cells.size() == header.cells.size(); });
    const bool stands_above_numbers = count_numeric_columns(records.subspan(index)) > 0;
    return is_last_column_used &&
           (header.follows_blank || (split_titles == 1 && stands_above_numbers));
}

/// Whether the second record looks like a header too, as it does below a title that is as wide as
/// the table, or when it gives units.
bool has_second_header(RecordSpan records) {
    if (records.size() < 3 || has_number(records[1])) {
        return false;
    }

    const std::size_t numeric_columns = count_numeric_columns(records.subspan(1));
    const bool is_set_apart = records[1].follows_blank && !records[2].follows_blank;
    if (records[0].filled() == 1) {
        return is_set_apart || (numeric_columns == 1 && records.size() > 3);
    }
    return numeric_columns >= (is_set_apart ? 1 : 2);
}

}  // namespace

std::size_t find_header(RecordSpan records) {
    records = layout_sample(records);

    // The widest record is the header, unless it is a row with a cell too many.
    const auto widest = std::ranges::max_element(records, {}, record_extent);
    const auto first_split = std::ranges::find_if(records, has_several_cells);

    for (const auto candidate : {widest, first_split}) {
        const auto index = static_cast<std::size_t>(candidate - records.begin());
        if (index > 0 && index < records.size() && stands_below_titles(records, index)) {
            return index;
        }
    }
    return 0;
}

void require_clear_header(const TableSource& source, RecordSpan records) {
    records = layout_sample(records);
    const CsvRecord& header = records.front();

    const auto numbers = std::ranges::count_if(header.cells, looks_numeric);
    if (static_cast<std::size_t>(numbers) == header.filled()) {
        source.refuse({.code = "AMBIGUOUS_TABLE",
                       .message = "expected the names of the columns, found only numbers",
                       .hint = fmt::format("add a header, or set `header_row` to its line: {} "
                                           "makes these numbers the names",
                                           header.line)},
                      header.line);
    }

    if (has_second_header(records)) {
        source.refuse({.code = "AMBIGUOUS_TABLE",
                       .message = fmt::format("either line {} or line {} could be the header",
                                              header.line, records[1].line),
                       .hint = "set `header_row` to the line of the header; a row of units below "
                               "it must go, or its columns are text"},
                      records[1].line);
    }
}

bool fits_header(const CsvRecord& row, const CsvRecord& header) {
    return row.cells.size() <= header.cells.size() && row.width >= header.cells.size();
}

}  // namespace tenon::table_detail
