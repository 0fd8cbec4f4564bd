#include "tenon/cli/listing.hpp"

#include <algorithm>
#include <array>
#include <span>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "tenon/sdk/text.hpp"

namespace tenon::cli {
namespace {

constexpr std::size_t longest_cell = 48;
constexpr std::size_t most_rows_shown = 60;
constexpr std::ptrdiff_t rows_kept_at_each_end = 20;
constexpr std::size_t most_ids_shown = 3;
constexpr std::size_t most_faults_listed = 50;

}  // namespace

std::string size_text(std::uint64_t bytes) {
    constexpr std::array units = {"B", "KiB", "MiB", "GiB", "TiB"};

    auto size = static_cast<double>(bytes);
    std::size_t unit = 0;
    while (size >= 1024 && unit + 1 < units.size()) {
        size /= 1024;
        ++unit;
    }
    return fmt::format("{:.{}f} {}", size, unit == 0 ? 0 : 1, units[unit]);
}

std::string cell_text(const json::value& value) {
    if (value.is_null()) {
        return {};
    }
    if (value.is_double()) {
        return fmt::format("{:.6g}", value.get_double());
    }
    return shortened(value.is_string() ? std::string(value.get_string()) : compact_json(value),
                     longest_cell);
}

std::string time_text(const std::string& timestamp) {
    std::string text = timestamp.substr(0, timestamp.find('.'));
    std::ranges::replace(text, 'T', ' ');
    return text.empty() ? text : text + " UTC";
}

std::string ids_text(const std::vector<std::string>& ids) {
    const std::size_t shown = std::min(ids.size(), most_ids_shown);
    const std::string first = fmt::to_string(fmt::join(std::span(ids).first(shown), "  "));
    return shown < ids.size() ? fmt::format("{}  and {} more", first, ids.size() - shown) : first;
}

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
