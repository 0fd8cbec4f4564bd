#include <fmt/format.h>

#include "tenon/sdk/table.hpp"
#include "tenon/sdk/table/cell_number.hpp"
#include "tenon/sdk/table/decimal_mark.hpp"
#include "tenon/sdk/table/delimiter.hpp"
#include "tenon/sdk/table/header.hpp"
#include "tenon/sdk/table/shape.hpp"

namespace tenon {
namespace {

using namespace table_detail;

constexpr std::size_t room_for_titles = 1000;

std::string_view take_first_line(CsvBody& body) {
    const std::string_view line = body.text.substr(0, body.text.find('\n'));
    body.text.remove_prefix(line.size() + 1);
    ++body.first_line;
    return line;
}

/// The text from the header's line on, if that is given, and without a "sep=" line, which gives
/// the options their delimiter.
CsvBody table_body(const TableSource& source, TableOptions& options) {
    CsvBody body{.text = source.text()};

    CsvBody after_first_line = body;
    if (const std::optional<char> declared =
            declared_delimiter(take_first_line(after_first_line))) {
        options.delimiter = options.delimiter.value_or(*declared);
        body = after_first_line;
    }

    while (!body.text.empty() && body.first_line < options.header_row.value_or(1)) {
        take_first_line(body);
    }
    return body;
}

/// The header and the rows.
std::span<const CsvRecord> without_titles(const TableSource& source, const CsvRecords& read,
                                          const TableOptions& options) {
    const std::span<const CsvRecord> records = read.records;
    if (read.fault) {
        source.refuse(*read.fault, read.fault->line, "\"");
    }

    if (options.header_row && (records.empty() || records.front().line != *options.header_row)) {
        source.refuse({.code = "INVALID_TABLE",
                       .message = fmt::format("`header_row` is {}, but that line holds no header",
                                              *options.header_row),
                       .hint = "count the lines of the file from 1, blank ones too"},
                      *options.header_row);
    }
    if (records.empty()) {
        source.refuse({.code = "INVALID_TABLE",
                       .message = "expected a table, found an empty file",
                       .hint = "the first line names the columns, and each further line is a row"},
                      1);
    }
    return options.header_row ? records : records.subspan(find_header(records));
}

std::string_view cell_of(const CsvRecord& row, std::size_t index) {
    return index < row.cells.size() ? row.cells[index] : std::string_view();
}

/// Nothing if one of its cells is text.
std::optional<json::array> column_as_numbers(std::span<const CsvRecord> rows, std::size_t index,
                                             char decimal_mark) {
    json::array numbers;
    numbers.reserve(rows.size());

    for (const CsvRecord& row : rows) {
        const std::string_view cell = cell_of(row, index);
        std::optional<json::value> number = cell_number(cell, decimal_mark);
        if (!number && !cell.empty()) {
            return std::nullopt;
        }
        numbers.push_back(number ? std::move(*number) : nullptr);
    }
    return numbers;
}

json::array column_as_text(std::span<const CsvRecord> rows, std::size_t index) {
    json::array texts;
    texts.reserve(rows.size());

    for (const CsvRecord& row : rows) {
        const std::string_view cell = cell_of(row, index);
        texts.push_back(cell.empty() ? json::value() : json::value(cell));
    }
    return texts;
}

Table typed_table(const std::vector<NamedColumn>& columns, std::span<const CsvRecord> rows,
                  char decimal_mark) {
    Table table;
    table.rows.reserve(rows.size());
    table.lines.reserve(rows.size());
    for (const CsvRecord& row : rows) {
        table.rows.push_back(json::object(columns.size()));
        table.lines.push_back(row.line);
    }

    for (const auto& [name, index] : columns) {
        std::optional<json::array> numbers = column_as_numbers(rows, index, decimal_mark);
        json::array cells = numbers ? std::move(*numbers) : column_as_text(rows, index);

        table.columns.push_back(name);
        for (std::size_t row = 0; row < rows.size(); ++row) {
            table.rows[row].get_object().emplace(name, std::move(cells[row]));
        }
    }
    return table;
}

}  // namespace

Table read_table(const std::string& name, std::string_view bytes, const TableOptions& options) {
    const TableSource source(name, bytes, options);
    TableOptions known = options;
    const CsvBody body = table_body(source, known);

    const char delimiter = known.delimiter ? *known.delimiter : find_delimiter(source, body, known);
    const std::size_t most_records = known.most_rows + room_for_titles;
    const CsvRecords read = read_records(body, delimiter, most_records);
    const std::span<const CsvRecord> records = without_titles(source, read, known);
    const std::span<const CsvRecord> rows = records.subspan(1);
    if (rows.size() > known.most_rows || read.records.size() == most_records) {
        source.refuse({.code = "LIMIT_EXCEEDED",
                       .message = fmt::format("the table has more than {} rows", known.most_rows),
                       .hint = "split it, or pass it whole to one step as a file"},
                      rows[std::min(known.most_rows, rows.size() - 1)].line);
    }

    const std::vector<NamedColumn> columns = check_shape(source, records.front(), rows, delimiter);
    if (!known.header_row) {
        require_clear_header(source, records);
    }

    const char decimal =
        known.decimal ? *known.decimal : find_decimal_mark(source, rows, delimiter);
    Table table = typed_table(columns, rows, decimal);
    table.header_line = records.front().line;
    return table;
}

}  // namespace tenon
