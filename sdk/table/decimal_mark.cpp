#include "tenon/sdk/table/decimal_mark.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "tenon/sdk/number.hpp"
#include "tenon/sdk/table/cell_number.hpp"

namespace tenon::table_detail {
namespace {

struct CellWitness {
    std::string_view cell;
    int line = 0;

    explicit operator bool() const { return line != 0; }
};

/// The first cell of each kind in a column, or in all the columns that hold only numbers.
struct MarkEvidence {
    CellWitness point;   ///< A number only with a decimal point: 1.5 or 1,234.5.
    CellWitness comma;   ///< Only with a decimal comma.
    CellWitness either;  ///< What it is depends on the mark: 1,234 or 1.234.567.
    bool has_text = false;
};

void keep_first(CellWitness& kept, const CellWitness& found) {
    if (found && (!kept || found.line < kept.line)) {
        kept = found;
    }
}

/// "192.168.100.200" and "100,200,300" have the shape of whole numbers, and so prove nothing.
bool is_only_groups(std::string_view cell) {
    const auto points = std::ranges::count(cell, '.');
    const auto commas = std::ranges::count(cell, ',');
    return (points > 1 && commas == 0) || (commas > 1 && points == 0);
}

void weigh_cell(const CellWitness& witness, char delimiter, MarkEvidence& column) {
    const std::string_view cell = witness.cell;
    const bool has_comma = cell.find(',') != std::string_view::npos;
    const bool has_point = cell.find('.') != std::string_view::npos;
    const bool takes_point = cell_number(cell, '.').has_value();

    // Where commas separate the cells, a point on its own is a decimal point.
    const bool may_take_comma = has_comma || (has_point && delimiter != ',');
    const bool takes_comma = may_take_comma && cell_number(cell, ',');

    if (!takes_point && !takes_comma) {
        column.has_text = true;
    } else if ((takes_point && takes_comma) || is_only_groups(cell)) {
        keep_first(column.either, witness);
    } else if (takes_comma) {
        keep_first(column.comma, witness);
    } else if (has_point) {
        keep_first(column.point, witness);
    }
}

std::vector<MarkEvidence> weigh_columns(std::span<const CsvRecord> rows, char delimiter) {
    std::vector<MarkEvidence> columns;
    for (const CsvRecord& row : rows) {
        columns.resize(std::max(columns.size(), row.cells.size()));
        for (std::size_t index = 0; index < row.cells.size(); ++index) {
            if (!row.cells[index].empty() && !columns[index].has_text) {
                weigh_cell({.cell = row.cells[index], .line = row.line}, delimiter, columns[index]);
            }
        }
    }
    return columns;
}

std::string reading_with(std::string_view cell, char decimal_mark) {
    const std::optional<json::value> number = cell_number(cell, decimal_mark);
    return number ? number_text(*number) : "text";
}

[[noreturn]] void refuse_unproven_mark(const TableSource& source, const CellWitness& witness) {
    source.refuse(
        {.code = "AMBIGUOUS_TABLE",
         .message = fmt::format("{} is {} with a decimal point and {} with a decimal comma",
                                shown_cell(witness.cell), reading_with(witness.cell, '.'),
                                reading_with(witness.cell, ',')),
         .hint = R"(set `decimal` to "." or ",")"},
        witness.line, witness.cell);
}

[[noreturn]] void refuse_both_marks(const TableSource& source, const MarkEvidence& evidence) {
    source.refuse(
        {.code = "AMBIGUOUS_TABLE",
         .message = fmt::format("{} has a decimal comma, but {} on line {} has a decimal point",
                                shown_cell(evidence.comma.cell), shown_cell(evidence.point.cell),
                                evidence.point.line),
         .hint = R"(use one mark throughout, or set `decimal` to "." or ",": a column that holds )"
                 "the other is then text"},
        evidence.comma.line, evidence.comma.cell);
}

}  // namespace

char find_decimal_mark(const TableSource& source, std::span<const CsvRecord> rows, char delimiter) {
    MarkEvidence table;
    CellWitness proof;
    for (const MarkEvidence& column : weigh_columns(rows, delimiter)) {
        if (column.has_text) {
            continue;
        }
        if (column.point && column.comma) {
            refuse_both_marks(source, column);
        }
        keep_first(table.point, column.point);
        keep_first(table.comma, column.comma);
        keep_first(table.either, column.point ? CellWitness() : column.either);

        // "4.7e-9" is typed with a point in any language, so it vouches for no other column.
        if (column.point.cell.find_first_of("eE") == std::string_view::npos) {
            keep_first(proof, column.point);
        }
    }

    // Where commas separate the cells, "1,5" may as well be a list.
    if (delimiter == ',') {
        keep_first(table.either, std::exchange(table.comma, {}));
    }

    if (table.point && table.comma) {
        refuse_both_marks(source, table);
    }
    if (table.either && !proof && !table.comma) {
        refuse_unproven_mark(source, table.either);
    }
    return table.comma ? ',' : '.';
}

}  // namespace tenon::table_detail
