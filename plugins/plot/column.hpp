#pragma once

#include <string>
#include <vector>

#include "fields.hpp"
#include "tenon/sdk/rows.hpp"

namespace tenon::plot {

/// One column of the rows, as positions along an axis.
struct Column {
    /// For each row its number, or the index of its category. NaN for an empty cell.
    std::vector<double> positions;

    std::vector<std::string> categories;   ///< Empty if the positions are the numbers themselves.
    std::vector<double> category_numbers;  ///< Empty unless every category is a number.
};

/// Whether each filled cell is a number.
bool is_numeric(const Rows& rows, const std::string& name);

/// Refuses a cell that is no number, or that a log scale cannot show.
Column read_numbers(const Rows& rows, const std::string& name, Spacing spacing);

/// Each distinct cell is a category: in ascending order if all are numbers, else by first use.
Column read_categories(const Rows& rows, const std::string& name);

}  // namespace tenon::plot
