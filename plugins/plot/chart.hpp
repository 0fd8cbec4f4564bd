#pragma once

#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "fields.hpp"
#include "tenon/sdk/rows.hpp"

namespace tenon::plot {

/// What an axis or a colour bar has to show.
struct Dimension {
    std::string label;
    Spacing spacing = Spacing::linear;
    std::vector<std::string> categories;  ///< If there are any, positions are their indices.
    bool may_skip_labels = false;  ///< The categories are numbers, so a few labels tell the rest.

    double low = std::numeric_limits<double>::infinity();
    double high = -std::numeric_limits<double>::infinity();
    bool whole = true;       ///< Every position is a whole number, so the ticks are too.
    bool from_base = false;  ///< Bars stand on the low end, which therefore gets no margin.

    void include(double position);
};

struct Point {
    double x = 0;
    double y = 0;  ///< NaN breaks a line.
};

struct Series {
    std::string name;
    std::vector<Point> points;
    std::vector<std::size_t> counts;  ///< Of a histogram, for each bin.
    double shade = 0;                 ///< Its place on the colour bar, if the chart has one.
};

struct Cell {
    Point place;
    double value = 0;
};

/// A plot in the units of its data. Nothing here depends on its size or its look.
struct Chart {
    Fields fields;
    Dimension x;
    Dimension y;
    std::optional<Dimension> colour;  ///< With it, a colour bar takes the legend's place.

    std::string legend_title;
    std::vector<Series> series;
    std::vector<double> bin_edges;
    std::vector<Cell> cells;

    std::size_t points = 0;
    std::size_t left_out = 0;  ///< Points that lack a cell.
};

/// Throws INVALID_VALUE for a column or a cell that cannot be drawn, and if nothing can be.
Chart make_chart(const json::object& parameters, const Rows& rows);

}  // namespace tenon::plot
