#pragma once

#include <optional>
#include <string>
#include <vector>

#include <boost/describe/class.hpp>
#include <boost/describe/enum.hpp>

#include "tenon/sdk/json.hpp"

namespace tenon::plot {

enum class Kind { line, scatter, histogram, heatmap };
BOOST_DESCRIBE_ENUM(Kind, line, scatter, histogram, heatmap)

enum class Spacing { linear, log };
BOOST_DESCRIBE_ENUM(Spacing, linear, log)

/// A reference line. It has one of `x` and `y`.
struct Limit {
    std::optional<double> x;
    std::optional<double> y;
    std::string label;
};

BOOST_DESCRIBE_STRUCT(Limit, (), (x, y, label))

/// The route's parameters, except the rows.
struct Fields {
    Kind kind = Kind::line;
    std::string x;
    std::vector<std::string> y;
    std::optional<std::string> series;
    std::string value;

    std::string title;
    std::optional<std::string> x_label;
    std::optional<std::string> y_label;
    std::optional<std::string> legend_label;

    Spacing x_scale = Spacing::linear;
    Spacing y_scale = Spacing::linear;
    Spacing value_scale = Spacing::linear;

    bool sort = true;
    std::optional<int> bins;
    std::vector<Limit> limits;
    int width = 0;
    int height = 0;
};

// `y` is read apart, since one column may be given without a list.
BOOST_DESCRIBE_STRUCT(Fields, (),
                      (kind, x, series, value, title, x_label, y_label, legend_label, x_scale,
                       y_scale, value_scale, sort, bins, limits, width, height))

/// Refuses a limit that its scale cannot show.
Fields read_plot_fields(const json::object& parameters);

}  // namespace tenon::plot
