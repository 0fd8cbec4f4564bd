#include "column.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <set>
#include <unordered_map>

#include <fmt/format.h>

#include "tenon/sdk/number.hpp"
#include "tenon/sdk/text.hpp"
#include "tenon/sdk/user_text.hpp"
#include "ticks.hpp"

namespace tenon::plot {
namespace {

constexpr double empty_cell = std::numeric_limits<double>::quiet_NaN();
constexpr std::size_t longest_cell_shown = 40;

bool is_number_or_empty(const json::value& cell) {
    return cell.is_number() || cell.is_null();
}

[[noreturn]] void refuse_cell(const Rows& rows, std::size_t row, const std::string& name,
                              std::string_view wanted, std::string hint) {
    const std::string found = shortened(compact_json(rows.cell(row, name)), longest_cell_shown);
    rows.refuse_row(row, fmt::format("'{}' must be {}, not {}", name, wanted, found),
                    std::move(hint));
}

/// With either decimal sign.
bool is_number_text(std::string_view text) {
    std::string decimal(text);
    std::ranges::replace(decimal, ',', '.');
    return is_decimal(decimal) && !is_digit_code(decimal);
}

/// One word makes a whole column of a CSV file text, so the cell to blame is that word.
[[noreturn]] void refuse_as_numbers(const Rows& rows, const std::string& name) {
    std::optional<std::size_t> culprit;
    for (std::size_t row = 0; row < rows.size(); ++row) {
        const json::value& cell = rows.cell(row, name);
        if (is_number_or_empty(cell)) {
            continue;
        }
        const bool looks_numeric = cell.is_string() && is_number_text(cell.get_string());
        if (!culprit || !looks_numeric) {
            culprit = row;
        }
        if (!looks_numeric) {
            break;
        }
    }
    refuse_cell(rows, *culprit, name, "a number", "leave a cell empty where there is no number");
}

/// Six digits, or all of them if six would give two categories the same name.
std::vector<std::string> number_names(const std::vector<double>& numbers) {
    std::vector<std::string> names;
    names.reserve(numbers.size());
    for (const double number : numbers) {
        names.push_back(typeset(fmt::format("{:g}", number)));
    }
    if (std::ranges::adjacent_find(names) != names.end()) {
        std::ranges::transform(numbers, names.begin(),
                               [](double number) { return typeset(number_text(number)); });
    }
    return names;
}

Column read_numeric_categories(const Rows& rows, const std::string& name) {
    Column column = read_numbers(rows, name, Spacing::linear);

    std::set<double> distinct;
    std::ranges::copy_if(column.positions, std::inserter(distinct, distinct.end()),
                         [](double number) { return !std::isnan(number); });
    std::vector<double>& numbers = column.category_numbers;
    numbers.assign(distinct.begin(), distinct.end());
    column.categories = number_names(numbers);

    for (double& position : column.positions) {
        if (!std::isnan(position)) {
            position =
                static_cast<double>(std::ranges::lower_bound(numbers, position) - numbers.begin());
        }
    }
    return column;
}

}  // namespace

bool is_numeric(const Rows& rows, const std::string& name) {
    for (std::size_t row = 0; row < rows.size(); ++row) {
        if (!is_number_or_empty(rows.cell(row, name))) {
            return false;
        }
    }
    return true;
}

Column read_numbers(const Rows& rows, const std::string& name, Spacing spacing) {
    Column column;
    column.positions.reserve(rows.size());
    for (std::size_t row = 0; row < rows.size(); ++row) {
        const json::value& cell = rows.cell(row, name);
        if (!is_number_or_empty(cell)) {
            refuse_as_numbers(rows, name);
        }

        column.positions.push_back(cell.is_null() ? empty_cell : cell.to_number<double>());
        if (spacing == Spacing::log && column.positions.back() <= 0) {
            refuse_cell(rows, row, name, "above 0 on a log scale", "use a linear scale");
        }
    }
    return column;
}

Column read_categories(const Rows& rows, const std::string& name) {
    if (is_numeric(rows, name)) {
        return read_numeric_categories(rows, name);
    }

    Column column;
    column.positions.assign(rows.size(), empty_cell);
    std::unordered_map<std::string, std::size_t> indices;
    for (std::size_t row = 0; row < rows.size(); ++row) {
        const json::value& cell = rows.cell(row, name);
        if (cell.is_structured()) {
            refuse_cell(rows, row, name, "a number or text", "give each part a column of its own");
        }
        if (cell.is_null()) {
            continue;
        }

        const std::string text =
            cell.is_string() ? std::string(cell.get_string()) : compact_json(cell);
        const auto [entry, is_new] = indices.try_emplace(text, indices.size());
        if (is_new) {
            column.categories.push_back(text);
        }
        column.positions[row] = static_cast<double>(entry->second);
    }
    return column;
}

}  // namespace tenon::plot
