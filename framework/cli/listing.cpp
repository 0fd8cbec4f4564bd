#include "tenon/cli/listing.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace tenon::cli {
namespace {

constexpr std::size_t most_rows_shown = 60;
constexpr std::ptrdiff_t rows_kept_at_each_end = 20;
constexpr std::size_t most_faults_listed = 50;

}  // namespace

bool show_cut_table(const Console& console, Rows rows) {
    const bool is_long = rows.size() > most_rows_shown + 1;
    if (is_long) {
        const auto gap = rows.erase(rows.begin() + 1 + rows_kept_at_each_end,
                                    rows.end() - rows_kept_at_each_end);
        rows.insert(gap, std::vector<std::string>{"..."});
    }
    console.table(rows);
    return is_long;
}

void show_section(const Console& console, std::string_view title, Rows rows) {
    if (rows.empty()) {
        return;
    }

    for (std::vector<std::string>& row : rows) {
        row.insert(row.begin(), "");
    }
    console.line();
    console.line(title);
    console.table(rows);
}

void show_short_section(const Console& console, std::string_view title, Rows rows) {
    const std::size_t all = rows.size();
    rows.resize(std::min(all, short_section_rows));
    show_section(console, title, std::move(rows));
    if (all > short_section_rows) {
        console.line(fmt::format("  and {} more; --json lists them all", all - short_section_rows));
    }
}

void show_first_faults(const Console& console, const std::vector<Fault>& faults,
                       std::string_view label) {
    const std::size_t shown = std::min(faults.size(), most_faults_listed);
    console.show_faults({faults.begin(), faults.begin() + static_cast<std::ptrdiff_t>(shown)},
                        label);
    if (shown < faults.size()) {
        console.note(fmt::format("and {} more; --json lists them all", faults.size() - shown));
    }
}

}  // namespace tenon::cli
