#include "tenon/cli/results_table.hpp"

#include <fmt/format.h>

#include "tenon/cli/listing.hpp"
#include "tenon/cli/wording.hpp"
#include "tenon/evidence/layout.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::cli {

void show_results(const Console& console, const evidence::Results& results, const Path& run) {
    constexpr std::size_t most_columns_shown = 16;

    std::vector<std::string> columns = results.columns;
    columns.resize(std::min(columns.size(), most_columns_shown));

    Rows rows = {columns};
    for (const json::value& row : results.rows) {
        std::vector<std::string>& cells = rows.emplace_back();
        for (const std::string& column : columns) {
            const json::value* cell =
                row.is_object() ? row.get_object().if_contains(column) : nullptr;
            cells.push_back(cell != nullptr ? cell_text(*cell) : "");
        }
    }

    const bool lost_rows = show_cut_table(console, std::move(rows));
    if (lost_rows || columns.size() < results.columns.size()) {
        console.line(fmt::format("all {} and {} are in {}", counted(results.rows.size(), "row"),
                                 counted(results.columns.size(), "column"),
                                 shown_path(run / evidence::run_file::results_csv)));
    }
}

}  // namespace tenon::cli
