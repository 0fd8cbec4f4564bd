#include <algorithm>

#include <fmt/format.h>

#include "cards.hpp"
#include "tenon/sdk/mapped_file.hpp"
#include "tenon/sdk/number.hpp"
#include "tenon/sdk/record.hpp"
#include "tenon/sdk/text.hpp"
#include "vectors.hpp"

namespace tenon::ngspice {
namespace {

/// For each analysis, the last cell of each column that is filled. They point into the table.
using FinalCells = std::vector<std::vector<std::string_view>>;

[[noreturn]] void refuse_table(const std::string& cause) {
    throw Error("INVALID_OUTPUT", cause);
}

void take_row(std::string_view& table, const Analysis& analysis,
              std::vector<std::string_view>& final_cells) {
    const std::size_t end = table.find('\n');
    const std::vector<std::string_view> cells = split(table.substr(0, end), ',');
    if (end == std::string_view::npos || cells.front() != analysis.name ||
        cells.size() != 1 + final_cells.size()) {
        refuse_table(
            fmt::format("expected {} of {}", counted(analysis.points, "whole row"), analysis.name));
    }
    table.remove_prefix(end + 1);

    for (std::size_t column = 0; column < final_cells.size(); ++column) {
        const std::string_view cell = cells[1 + column];
        if (cell.empty()) {
            continue;
        }
        if (!parse_double(cell)) {
            refuse_table(fmt::format("expected a number, found '{}'", shortened(cell, 40)));
        }
        final_cells[column] = cell;
    }
}

FinalCells read_final_cells(std::string_view table, const Contents& contents) {
    const std::string header = contents.header_line();
    if (!table.starts_with(header)) {
        refuse_table("its header is not the one described");
    }
    table.remove_prefix(header.size());

    FinalCells final_cells;
    for (const Analysis& analysis : contents.analyses) {
        final_cells.emplace_back(contents.columns.size());
        for (std::size_t point = 0; point < analysis.points; ++point) {
            take_row(table, analysis, final_cells.back());
        }
    }

    if (!table.empty()) {
        refuse_table("it has more rows than described");
    }
    return final_cells;
}

/// Whether "v(out)", "tran.v(out)" or "tran1.v(out)" names this column of this analysis. ngspice
/// writes a vector x that holds a voltage or a current as v(x) or i(x).
bool names_column(std::string_view wanted, std::string_view analysis, std::string_view column) {
    const std::string_view kind = analysis.substr(0, analysis.find_last_not_of("0123456789") + 1);
    const std::string_view qualifier = wanted.substr(0, wanted.find('.'));
    if (qualifier != wanted && (qualifier == analysis || qualifier == kind)) {
        wanted.remove_prefix(qualifier.size() + 1);
    }

    const bool is_wrapped = column.starts_with("v(") || column.starts_with("i(");
    return column == wanted || (is_wrapped && column.substr(2, column.size() - 3) == wanted);
}

json::array final_values(const std::string& wanted, const Contents& contents,
                         const FinalCells& final_cells) {
    json::array values;
    for (std::size_t analysis = 0; analysis < final_cells.size(); ++analysis) {
        for (std::size_t column = 0; column < contents.columns.size(); ++column) {
            const std::string_view cell = final_cells[analysis][column];
            if (!cell.empty() && names_column(wanted, contents.analyses[analysis].name,
                                              contents.columns[column].name)) {
                values.push_back(*parse_number(cell));
            }
        }
    }
    return values;
}

std::string missing_vector_message(const std::string& wanted, const Contents& contents) {
    std::vector<std::string> names;
    names.reserve(contents.columns.size());
    for (const Column& column : contents.columns) {
        names.push_back(column.name);
    }
    return fmt::format("no analysis gave a number for the vector '{}'; {}", wanted,
                       choices_hint(wanted, names, "there are"));
}

Verdict read_requested_values(const json::object& requested, const Contents& contents,
                              const FinalCells& final_cells) {
    Verdict verdict{.checks = {{.name = "vectors", .passed = true}}};

    for (const json::key_value_pair& entry : requested) {
        const std::string wanted = lower_case(entry.value().as_string());
        const json::array values = final_values(wanted, contents, final_cells);

        if (values.empty()) {
            verdict.checks.push_back({.name = "value " + std::string(entry.key()),
                                      .message = missing_vector_message(wanted, contents)});
        } else {
            verdict.values[entry.key()] = values.size() == 1 ? values.front() : values;
        }
    }
    return verdict;
}

}  // namespace

Verdict judge_vectors(const CheckRequest& request) {
    const MappedFile table(request.output("vectors"));
    const std::string description = read_file(request.output("contents"));

    try {
        const auto contents = parse_record<Contents>(description);
        return read_requested_values(request.parameters.at("values").as_object(), contents,
                                     read_final_cells(table.bytes(), contents));
    } catch (const Error& error) {
        const std::string message =
            fmt::format("the table of vectors is damaged: {}", error.what());
        return {.checks = {{.name = "vectors", .message = message}}};
    }
}

}  // namespace tenon::ngspice
