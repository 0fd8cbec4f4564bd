#include "tenon/sdk/number.hpp"
#include "tenon/sdk/table.hpp"
#include "tenon/sdk/text.hpp"
#include "tenon/sdk/user_text.hpp"

namespace tenon {
namespace {

/// Spreadsheets pass over leading white space in looking for a formula.
bool could_be_formula(std::string_view text) {
    // One "n/a" makes a column of measurements text, and its negative ones must stay readable.
    if (text.starts_with('-') && is_decimal(text)) {
        return false;
    }
    return trimmed(text).find_first_of("=+-@") == 0 || text.find_first_of("\t\r") == 0;
}

/// Semicolons and tabs are quoted too, since a spreadsheet may split at those.
bool needs_csv_quotes(std::string_view text) {
    return text.find_first_of(",;\t\"\r\n") != std::string_view::npos || trimmed(text) != text;
}

void append_text_cell(std::string& line, std::string_view text) {
    const std::string_view quote = needs_csv_quotes(text) ? "\"" : "";

    line += quote;
    if (could_be_formula(text)) {
        line += '\'';
    }
    for (const char character : text) {
        line.append(character == '"' ? 2 : 1, character);
    }
    line += quote;
}

void append_csv_cell(std::string& line, const json::value& cell) {
    if (cell.is_string()) {
        append_text_cell(line, cell.get_string());
    } else if (cell.is_number()) {
        line += number_text(cell);
    } else if (!cell.is_null()) {
        append_text_cell(line, compact_json(cell));
    }
}

}  // namespace

std::string csv_line(const json::array& cells) {
    std::string line;
    for (const json::value& cell : cells) {
        if (&cell != cells.begin()) {
            line += ',';
        }
        append_csv_cell(line, cell);
    }

    // Many readers drop an empty line, and the row with it.
    return line.empty() && !cells.empty() ? "\"\"\n" : line + '\n';
}

std::string csv_text(const std::vector<std::string>& columns, const json::array& rows) {
    json::array cells(columns.begin(), columns.end());
    std::string text = csv_line(cells);

    for (const json::value& row : rows) {
        for (std::size_t index = 0; index < columns.size(); ++index) {
            const json::value* cell = row.as_object().if_contains(columns[index]);
            cells[index] = cell == nullptr ? json::value() : *cell;
        }
        text += csv_line(cells);
    }
    return text;
}

}  // namespace tenon
