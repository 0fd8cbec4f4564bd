#include "tenon/sdk/table/delimiter.hpp"

#include <algorithm>
#include <tuple>

#include <fmt/format.h>

#include "tenon/sdk/table/cell_number.hpp"
#include "tenon/sdk/table/header.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::table_detail {
namespace {

/// How the top of a table reads under one delimiter.
struct DelimiterTrial {
    char delimiter = ',';
    int header_line = 0;
    std::size_t header_width = 0;
    std::size_t fitting_rows = 0;
    bool fits_throughout = false;
    bool splits_any = false;

    bool splits_header() const { return header_width > 1; }

    /// Larger is better. Of two that fit, the later header has taken the other for a title.
    auto rank() const {
        return std::tuple(splits_header(), fits_throughout, fits_throughout ? 0 : fitting_rows,
                          -header_line);
    }
};

DelimiterTrial try_delimiter(CsvBody body, char delimiter, const TableOptions& options) {
    const auto [records, fault] = read_records(body, delimiter, layout_sample_size);
    DelimiterTrial trial{.delimiter = delimiter, .splits_any = fault.has_value()};
    if (records.empty()) {
        return trial;
    }

    const std::size_t index = options.header_row ? 0 : find_header(records);
    const CsvRecord& header = records[index];
    const auto rows = std::span(records).subspan(index + 1);

    trial.header_line = header.line;
    trial.header_width = header.width;
    trial.fitting_rows = static_cast<std::size_t>(std::ranges::count_if(
        rows, [&](const CsvRecord& row) { return fits_header(row, header) && row.width > 1; }));
    trial.fits_throughout = !fault && trial.fitting_rows == rows.size();
    trial.splits_any |=
        std::ranges::any_of(records, [](const CsvRecord& record) { return record.width > 1; });
    return trial;
}

std::string_view delimiter_name(char delimiter) {
    if (delimiter == '\t') {
        return "tabs";
    }
    return delimiter == ';' ? "semicolons" : "commas";
}

/// A table whose every line has the same number of bars was hardly meant as one column.
void refuse_bars(const TableSource& source, std::span<const CsvRecord> records) {
    const auto bars = [](const CsvRecord& record) {
        return std::ranges::count(record.cells.front(), '|');
    };
    const auto is_like_first = [&](const CsvRecord& record) {
        return bars(record) == bars(records.front());
    };

    if (bars(records.front()) > 0 && std::ranges::all_of(records, is_like_first)) {
        source.refuse({.code = "AMBIGUOUS_TABLE",
                       .message = "this is either one column, or several with '|' between them",
                       .hint = R"(set `delimiter` to "|", or to "," for one column)"},
                      records.front().line, "|");
    }
}

/// Under a header of one cell, a comma that splits nothing but numbers is their decimal mark.
char delimiter_of_one_column(const TableSource& source, CsvBody body,
                             const std::vector<DelimiterTrial>& trials) {
    const auto unused = std::ranges::find(trials, false, &DelimiterTrial::splits_any);
    if (unused == trials.end()) {
        return trials.front().delimiter;
    }

    const auto [records, fault] = read_records(body, unused->delimiter, layout_sample_size);
    if (records.empty()) {
        return unused->delimiter;
    }
    refuse_bars(source, records);

    const auto is_number = [](const CsvRecord& row) { return looks_numeric(row.cells.front()); };
    const auto used = std::ranges::find(trials, true, &DelimiterTrial::splits_any);
    if (used == trials.end() || std::all_of(records.begin() + 1, records.end(), is_number)) {
        return unused->delimiter;
    }
    return used->delimiter;
}

}  // namespace

std::optional<char> declared_delimiter(std::string_view line) {
    if (line.starts_with('"') && line.ends_with('"')) {
        line = line.substr(1, line.size() - 2);
    }

    constexpr std::string_view lead = "sep=";
    if (line.size() != lead.size() + 1 || !line.starts_with(lead) || line.back() == '"') {
        return std::nullopt;
    }
    return line.back();
}

char find_delimiter(const TableSource& source, CsvBody body, const TableOptions& options) {
    std::vector<DelimiterTrial> trials;
    for (const char delimiter : {',', ';', '\t'}) {
        trials.push_back(try_delimiter(body, delimiter, options));
    }
    if (std::ranges::none_of(trials, &DelimiterTrial::splits_header)) {
        return delimiter_of_one_column(source, body, trials);
    }

    // A comma that is said to be the decimal mark yields to any other delimiter that fits.
    std::ranges::stable_sort(trials, std::greater(), [&](const DelimiterTrial& trial) {
        return std::pair(trial.rank(), trial.delimiter != options.decimal);
    });
    const DelimiterTrial& best = trials[0];
    const DelimiterTrial& second = trials[1];

    if (best.fits_throughout && best.rank() == second.rank() &&
        second.delimiter != options.decimal) {
        source.refuse({.code = "AMBIGUOUS_TABLE",
                       .message = fmt::format("either {} or {} could separate the cells",
                                              delimiter_name(best.delimiter),
                                              delimiter_name(second.delimiter)),
                       .hint = R"(set `delimiter` to ",", ";" or tab)"},
                      best.header_line);
    }
    return best.delimiter;
}

}  // namespace tenon::table_detail
