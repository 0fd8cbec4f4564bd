#include "tenon/workflow/cases/text_columns.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "tenon/sdk/user_text.hpp"
#include "tenon/workflow/expression/file_handle.hpp"

namespace tenon::workflow {
namespace {

bool looks_like_number(std::string cell) {
    std::ranges::replace(cell, ',', '.');
    return is_decimal(cell) && !is_digit_code(cell);
}

/// The first row whose cell is no number, if at least half of the column's texts are numbers.
std::optional<std::size_t> first_stray_row(const Table& table, const std::string& column) {
    std::optional<std::size_t> first;
    std::size_t numbers = 0;
    std::size_t strays = 0;
    for (std::size_t row = 0; row < table.rows.size(); ++row) {
        const json::value& cell = table.rows[row].at(column);
        if (cell.is_number()) {
            return std::nullopt;
        }
        if (cell.is_null()) {
            continue;
        }

        if (looks_like_number(std::string(cell.get_string()))) {
            ++numbers;
        } else {
            ++strays;
            first = first.value_or(row);
        }
    }
    return numbers >= strays ? first : std::nullopt;
}

}  // namespace

std::map<std::string, std::string> explain_text_columns(const Table& table, std::string_view file) {
    std::map<std::string, std::string> sentences;
    for (const std::string& column : table.columns) {
        if (const std::optional<std::size_t> row = first_stray_row(table, column)) {
            sentences[column] =
                fmt::format("the column '{}' is text, because line {} of {} has {} in it", column,
                            table.lines[*row], file, shown(table.rows[*row].at(column)));
        }
    }
    return sentences;
}

}  // namespace tenon::workflow
