#include "tenon/sdk/table/cell_number.hpp"

#include <algorithm>

#include "tenon/sdk/number.hpp"
#include "tenon/sdk/user_text.hpp"

namespace tenon::table_detail {
namespace {

constexpr std::string_view decimal_digits = "0123456789";

std::size_t digit_run(std::string_view text) {
    return std::min(text.find_first_not_of(decimal_digits), text.size());
}

/// Moves a sign from the cell to the decimal. Spreadsheets in some languages write U+2212.
void take_sign(std::string_view& cell, std::string& decimal) {
    for (const std::string_view sign : {"+", "-", "\xE2\x88\x92"}) {
        if (cell.starts_with(sign)) {
            cell.remove_prefix(sign.size());
            decimal += sign == "+" ? '+' : '-';
            return;
        }
    }
}

/// Moves the digits of a whole part that is written in groups of three.
void take_groups(std::string_view& cell, char decimal_mark, std::string& decimal) {
    const std::size_t first_group = digit_run(cell);
    if (first_group == 0 || first_group > 3 || cell.starts_with('0')) {
        return;
    }
    decimal += cell.substr(0, first_group);
    cell.remove_prefix(first_group);

    const std::string_view separators[] = {decimal_mark == '.' ? "," : ".", "'", "\xE2\x80\x99",
                                           no_break_space, "\xE2\x80\xAF"};
    const auto* separator = std::ranges::find_if(
        separators, [&](std::string_view each) { return cell.starts_with(each); });

    while (separator != std::end(separators) && cell.starts_with(*separator) &&
           digit_run(cell.substr(separator->size())) == 3) {
        decimal += cell.substr(separator->size(), 3);
        cell.remove_prefix(separator->size() + 3);
    }
}

/// The cell written again as a plain decimal, if it is one: "1.234,5" gives "1234.5".
std::optional<std::string> cell_decimal(std::string_view cell, char decimal_mark) {
    std::string decimal;
    take_sign(cell, decimal);
    take_groups(cell, decimal_mark, decimal);
    if (decimal_mark != '.' && cell.find('.') != std::string_view::npos) {
        return std::nullopt;
    }

    decimal += cell;
    std::ranges::replace(decimal, decimal_mark, '.');
    return is_decimal(decimal) ? std::optional(std::move(decimal)) : std::nullopt;
}

}  // namespace

std::optional<json::value> cell_number(std::string_view cell, char decimal_mark) {
    const std::optional<std::string> decimal = cell_decimal(cell, decimal_mark);
    return decimal && !is_digit_code(*decimal) ? parse_number(*decimal) : std::nullopt;
}

bool looks_numeric(std::string_view cell) {
    return cell_decimal(cell, '.') || cell_decimal(cell, ',');
}

}  // namespace tenon::table_detail
