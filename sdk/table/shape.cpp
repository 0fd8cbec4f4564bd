#include "tenon/sdk/table/shape.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include <fmt/format.h>

#include "tenon/sdk/table/header.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::table_detail {
namespace {

constexpr std::size_t most_shape_faults = 10;

/// Each row holds every name, so long names above many rows would fill the memory.
constexpr std::uint64_t repeated_names_limit = 1UL << 30;

std::string misfit_hint(const CsvRecord& row, const CsvRecord& header, char delimiter) {
    const std::string otherwise = fmt::format(
        "if line {} is not the header, or the cells are split wrongly, set "
        "`header_row` or `delimiter`",
        header.line);

    if (row.cells.size() <= header.cells.size()) {
        return "give the row a cell for each column, empty ones too, or remove it; " + otherwise;
    }
    const std::string_view held = delimiter == ',' ? "a comma, a decimal one too" : "the delimiter";
    return fmt::format("name every column, and quote a cell that holds {}; {}", held, otherwise);
}

std::optional<Fault> row_fault(const CsvRecord& row, const CsvRecord& header, char delimiter) {
    if (!fits_header(row, header)) {
        const std::size_t found = row.width < header.cells.size() ? row.width : row.cells.size();
        return Fault{
            .code = "INVALID_TABLE",
            .message = fmt::format("expected {}, as in the header on line {}, found {}",
                                   counted(header.cells.size(), "cell"), header.line, found),
            .hint = misfit_hint(row, header, delimiter)};
    }

    if (row.cells == header.cells && header.filled() > 1) {
        return Fault{.code = "INVALID_TABLE",
                     .message = fmt::format("this row repeats the header of line {}", header.line),
                     .hint = "remove it: it would make every column text"};
    }
    return std::nullopt;
}

class ShapeCheck {
public:
    ShapeCheck(const TableSource& source, const CsvRecord& header, std::span<const CsvRecord> rows)
        : source_(source), header_(header), rows_(rows) {}

    std::vector<NamedColumn> name_columns() {
        std::vector<NamedColumn> columns;
        std::map<std::string_view, std::size_t> index_of_name;

        for (std::size_t index = 0; index < header_.cells.size(); ++index) {
            const std::string_view name = header_.cells[index];
            if (name.empty()) {
                check_unnamed(index);
            } else if (const auto [first, is_new] = index_of_name.emplace(name, index); is_new) {
                columns.push_back({.name = std::string(name), .index = index});
            } else {
                report({.code = "INVALID_TABLE",
                        .message = fmt::format("columns {} and {} are both named {}",
                                               first->second + 1, index + 1, shown_cell(name)),
                        .hint = "rename one of them, or set `header_row` if this is no header"},
                       header_.line, name);
            }
        }
        return columns;
    }

    void check_rows(char delimiter) {
        for (std::size_t index = 0; index < rows_.size() && !is_full(); ++index) {
            if (std::optional<Fault> fault = row_fault(rows_[index], header_, delimiter)) {
                report(std::move(*fault), rows_[index].line);
            }
        }
    }

    void throw_faults() {
        if (!faults_.empty()) {
            throw Error(std::exchange(faults_, {}));
        }
    }

private:
    void check_unnamed(std::size_t index) {
        const auto row = std::ranges::find_if(rows_, [&](const CsvRecord& each) {
            return index < each.cells.size() && !each.cells[index].empty();
        });

        if (row != rows_.end()) {
            report({.code = "INVALID_TABLE",
                    .message = fmt::format("column {} has no name, but holds {} on line {}",
                                           index + 1, shown_cell(row->cells[index]), row->line),
                    .hint = "name it or remove it, or set `header_row` if this is no header"},
                   header_.line);
        }
    }

    bool is_full() const { return faults_.size() == most_shape_faults; }

    void report(Fault fault, int line, std::string_view part = {}) {
        if (!is_full()) {
            faults_.push_back(source_.placed(std::move(fault), line, part));
        }
    }

    const TableSource& source_;
    const CsvRecord& header_;
    std::span<const CsvRecord> rows_;
    std::vector<Fault> faults_;
};

void require_room_for_names(const TableSource& source, const CsvRecord& header, std::size_t rows) {
    std::uint64_t size = 0;
    for (const std::string& name : header.cells) {
        size += name.size() * rows;
    }

    if (size > repeated_names_limit) {
        source.refuse({.code = "LIMIT_EXCEEDED",
                       .message = fmt::format("these names, once for each of {}, take more than "
                                              "{} GiB",
                                              counted(rows, "row"), repeated_names_limit >> 30),
                       .hint = "give the columns shorter names"},
                      header.line);
    }
}

}  // namespace

std::vector<NamedColumn> check_shape(const TableSource& source, const CsvRecord& header,
                                     std::span<const CsvRecord> rows, char delimiter) {
    // The rows come first: once each is as wide as the header, a look down every column costs no
    // more than the text.
    ShapeCheck check(source, header, rows);
    check.check_rows(delimiter);
    check.throw_faults();

    std::vector<NamedColumn> columns = check.name_columns();
    check.throw_faults();

    require_room_for_names(source, header, rows.size());
    return columns;
}

}  // namespace tenon::table_detail
