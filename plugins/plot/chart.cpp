#include "chart.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "bins.hpp"
#include "column.hpp"
#include "palette.hpp"
#include "tenon/sdk/plugin.hpp"

namespace tenon::plot {
namespace {

constexpr std::size_t most_counted_categories = 100;

/// Numbers that span this ratio get their colours on a log scale.
constexpr double log_shading_ratio = 100;

void require_columns(const json::object& parameters, const Fields& fields, const Rows& rows) {
    rows.require_column(fields.x, "/x");
    for (std::size_t index = 0; index < fields.y.size(); ++index) {
        const bool is_list = parameters.at("y").is_array();
        rows.require_column(fields.y[index], is_list ? fmt::format("/y/{}", index) : "/y");
    }
    if (fields.series) {
        rows.require_column(*fields.series, "/series");
    }
    if (fields.kind == Kind::heatmap) {
        rows.require_column(fields.value, "/value");
    }
}

/// Text gives categories, unless some field needs numbers.
Column read_x(const Fields& fields, const Rows& rows) {
    const bool needs_numbers =
        fields.x_scale == Spacing::log || fields.bins ||
        std::ranges::any_of(fields.limits, [](const Limit& limit) { return limit.x.has_value(); });

    if (!needs_numbers && !is_numeric(rows, fields.x)) {
        Column column = read_categories(rows, fields.x);
        if (fields.kind != Kind::histogram || column.categories.size() <= most_counted_categories) {
            return column;
        }
    }
    return read_numbers(rows, fields.x, fields.x_scale);
}

/// Without `series`, all rows are one group with no name.
Column read_groups(const Fields& fields, const Rows& rows) {
    if (fields.series) {
        return read_categories(rows, *fields.series);
    }
    return {.positions = std::vector<double>(rows.size(), 0), .categories = {""}};
}

void shade_series(Chart& chart, const std::vector<double>& numbers) {
    const bool spans_decades =
        numbers.front() > 0 && numbers.back() >= log_shading_ratio * numbers.front();
    chart.colour = {.label = chart.legend_title,
                    .spacing = spans_decades ? Spacing::log : Spacing::linear};

    chart.series.resize(numbers.size());
    for (std::size_t group = 0; group < numbers.size(); ++group) {
        chart.series[group].shade = numbers[group];
        chart.colour->include(numbers[group]);
    }
}

/// One for each group of each `y` column, the groups varying fastest.
void add_empty_series(Chart& chart, const Column& groups) {
    const Fields& fields = chart.fields;
    chart.legend_title = fields.legend_label.value_or(fields.series.value_or(""));
    if (fields.y.size() == 1 && groups.category_numbers.size() > distinct_colours) {
        shade_series(chart, groups.category_numbers);
        return;
    }

    const std::size_t columns = std::max<std::size_t>(fields.y.size(), 1);
    const std::size_t count = columns * groups.categories.size();
    const std::size_t most = fields.kind == Kind::histogram ? distinct_colours : distinct_styles;
    if (count > most) {
        refuse_parameter(
            fields.series ? "/series" : "/y",
            fmt::format("there are {} series, and only {} can be told apart", count, most),
            "draw several plots, each of fewer rows or columns");
    }

    for (std::size_t column = 0; column < columns; ++column) {
        for (const std::string& group : groups.categories) {
            const std::string prefix = columns > 1 ? fields.y[column] : "";
            const bool has_both = columns > 1 && fields.series;
            chart.series.push_back(
                {.name = fmt::format("{}{}{}", prefix, has_both ? ", " : "", group)});
        }
    }
}

/// A histogram has no `y` columns, and its points lie at 0 until they are counted.
void add_points(Chart& chart, const Rows& rows) {
    const Fields& fields = chart.fields;
    const Column x = read_x(fields, rows);
    const Column groups = read_groups(fields, rows);
    chart.x.categories = x.categories;
    add_empty_series(chart, groups);

    for (std::size_t column = 0; column < std::max<std::size_t>(fields.y.size(), 1); ++column) {
        const Column y = fields.y.empty() ? Column{.positions = std::vector<double>(rows.size(), 0)}
                                          : read_numbers(rows, fields.y[column], fields.y_scale);

        for (std::size_t row = 0; row < rows.size(); ++row) {
            const Point point{x.positions[row], y.positions[row]};
            const bool has_place = !std::isnan(point.x) && !std::isnan(groups.positions[row]);
            if (has_place) {
                const auto group = static_cast<std::size_t>(groups.positions[row]);
                chart.series[column * groups.categories.size() + group].points.push_back(point);
                chart.x.include(point.x);
            }

            if (has_place && !std::isnan(point.y)) {
                ++chart.points;
                chart.y.include(point.y);
            } else {
                ++chart.left_out;
            }
        }
    }
}

void add_cells(Chart& chart, const Rows& rows) {
    const Fields& fields = chart.fields;
    const Column x = read_categories(rows, fields.x);
    const Column y = read_categories(rows, fields.y.front());
    const Column values = read_numbers(rows, fields.value, fields.value_scale);
    chart.x.categories = x.categories;
    chart.y.categories = y.categories;
    chart.x.may_skip_labels = !x.category_numbers.empty();
    chart.y.may_skip_labels = !y.category_numbers.empty();
    chart.colour = {.label = fields.legend_label.value_or(fields.value),
                    .spacing = fields.value_scale};

    std::set<std::pair<double, double>> filled;
    for (std::size_t row = 0; row < rows.size(); ++row) {
        const Cell cell{{x.positions[row], y.positions[row]}, values.positions[row]};
        if (std::isnan(cell.place.x) || std::isnan(cell.place.y) || std::isnan(cell.value)) {
            ++chart.left_out;
            continue;
        }
        if (!filled.emplace(cell.place.x, cell.place.y).second) {
            rows.refuse_row(
                row,
                fmt::format("an earlier row has the same '{}' and '{}'", fields.x,
                            fields.y.front()),
                "a heat map takes one row for each cell: gather over these two axes only");
        }
        chart.cells.push_back(cell);
        chart.colour->include(cell.value);
    }
    chart.points = chart.cells.size();
}

}  // namespace

void Dimension::include(double position) {
    low = std::min(low, position);
    high = std::max(high, position);
    whole = whole && std::trunc(position) == position;
}

Chart make_chart(const json::object& parameters, const Rows& rows) {
    Chart chart{.fields = read_plot_fields(parameters)};
    const Fields& fields = chart.fields;
    require_columns(parameters, fields, rows);

    const std::string y_name =
        fields.y.empty() ? "count" : fmt::to_string(fmt::join(fields.y, ", "));
    chart.x = {.label = fields.x_label.value_or(fields.x), .spacing = fields.x_scale};
    chart.y = {.label = fields.y_label.value_or(y_name), .spacing = fields.y_scale};

    if (fields.kind == Kind::heatmap) {
        add_cells(chart, rows);
    } else {
        add_points(chart, rows);
    }
    if (chart.points == 0) {
        refuse_parameter("/rows", "there is nothing to draw",
                         rows.size() == 0 ? "there are no rows"
                                          : "each row has an empty cell where the plot needs one");
    }

    if (fields.kind == Kind::histogram) {
        count_in_bins(chart);
    } else if (fields.kind == Kind::line && fields.sort) {
        for (Series& series : chart.series) {
            std::ranges::stable_sort(series.points, {}, &Point::x);
        }
    }

    for (const Limit& limit : fields.limits) {
        (limit.x ? chart.x : chart.y).include(limit.x ? *limit.x : *limit.y);
    }
    return chart;
}

}  // namespace tenon::plot
