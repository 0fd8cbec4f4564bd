#include "marks.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <span>

#include <fmt/format.h>

namespace tenon::plot {
namespace {

constexpr double marker_radius = 3.3;
constexpr std::size_t most_marked_points = 40;
constexpr std::size_t most_separate_dots = 3000;
constexpr std::string_view empty_cell_colour = "#eeeeee";

double shade_of(const Chart& chart, double value) {
    return Axis(*chart.colour, 0, 1, false).pixel(value);
}

SeriesStyle style_of(const Chart& chart, std::size_t series) {
    if (chart.colour) {
        return {.colour = ramp_colour(shade_of(chart, chart.series[series].shade))};
    }
    return series_style(series);
}

Paint line_paint(const SeriesStyle& style) {
    return {.stroke = style.colour, .stroke_width = 1.75, .dashes = style.dashes};
}

bool has_markers(const Chart& chart, const Series& series) {
    return chart.fields.kind == Kind::scatter ||
           (!chart.colour && series.points.size() <= most_marked_points);
}

bool is_gap(const Point& point) {
    return std::isnan(point.y);
}

/// Of the points that follow each other within one column of half a pixel, only the first, the
/// lowest, the highest and the last can be seen.
void add_polyline(Outline& line, std::span<const Point> pixels) {
    line.move_to(pixels.front());
    for (auto first = pixels.begin() + 1; first != pixels.end();) {
        const auto end = std::find_if(first, pixels.end(), [&](const Point& pixel) {
            return std::abs(pixel.x - first->x) >= 0.5;
        });
        const auto [lowest, highest] = std::ranges::minmax_element(first, end, {}, &Point::y);

        for (const auto& visible : std::set{first, lowest, highest, end - 1}) {
            line.line_to(*visible);
        }
        first = end;
    }
}

void draw_line(Svg& svg, const std::vector<Point>& pixels, const SeriesStyle& style, bool marked) {
    Outline line;
    Outline markers;
    for (auto first = pixels.begin(); first != pixels.end();) {
        const auto end = std::find_if(first, pixels.end(), is_gap);
        if (end - first > 1) {
            add_polyline(line, {first, end});
        }
        // A point between two gaps has no line to show it.
        for (auto pixel = first; pixel != end && (marked || end - first == 1); ++pixel) {
            markers.add_marker(style.marker, *pixel, marker_radius);
        }
        first = std::find_if_not(end, pixels.end(), is_gap);
    }

    svg.path(line, line_paint(style));
    svg.path(markers, {.fill = style.colour});
}

void draw_dots(Svg& svg, const std::vector<Point>& pixels, const SeriesStyle& style,
               std::size_t total) {
    const bool is_crowded = total > most_separate_dots / 10;
    for (const Point& pixel : pixels) {
        Outline dot;
        dot.add_marker(style.marker, pixel, is_crowded ? 2.3 : marker_radius);
        svg.path(dot, {.fill = style.colour, .fill_opacity = is_crowded ? 0.6 : 0.85});
    }
}

/// Each square of a fine grid is as dark as its points would make it if they were laid on it.
void draw_cloud(Svg& svg, const std::vector<Point>& pixels, const SeriesStyle& style) {
    constexpr double side = 2;
    constexpr int darkest = 24;
    constexpr double lightest_opacity = 0.3;

    std::map<std::pair<double, double>, int> counts;
    for (const Point& pixel : pixels) {
        ++counts[{side * std::floor(pixel.x / side), side * std::floor(pixel.y / side)}];
    }

    std::map<int, Outline> layers;
    for (const auto& [corner, count] : counts) {
        const auto [x, y] = corner;
        layers[std::min(count, darkest)].add_box({x, y, x + side, y + side});
    }
    for (const auto& [count, layer] : layers) {
        const double opacity =
            std::lerp(lightest_opacity, 1.0, std::log(count) / std::log(darkest));
        svg.path(layer, {.fill = style.colour, .fill_opacity = opacity, .crisp = true});
    }
}

/// Several histograms lie over each other, so each is an outline with a faint fill.
Paint bar_paint(const Chart& chart, const SeriesStyle& style) {
    if (chart.series.size() > 1) {
        return {.fill = style.colour,
                .fill_opacity = 0.25,
                .stroke = style.colour,
                .stroke_width = 1.5};
    }
    const bool has_room_for_gaps =
        static_cast<int>(chart.bin_edges.size()) < chart.fields.width / 6;
    return {.fill = style.colour, .stroke = has_room_for_gaps ? "white" : "none", .crisp = true};
}

void draw_bars(Svg& svg, const Chart& chart, const Frame& frame, std::size_t series) {
    const std::vector<std::size_t>& counts = chart.series[series].counts;
    const double base = frame.area().bottom;
    const bool is_stepped = chart.series.size() > 1 && chart.x.categories.empty();

    Outline bars;
    if (is_stepped) {
        bars.move_to({frame.x().pixel(chart.bin_edges.front()), base});
    }
    for (std::size_t bin = 0; bin < counts.size(); ++bin) {
        Box bar{.left = frame.x().pixel(chart.bin_edges[bin]),
                .top = counts[bin] > 0 ? frame.y().pixel(static_cast<double>(counts[bin])) : base,
                .right = frame.x().pixel(chart.bin_edges[bin + 1]),
                .bottom = base};

        // The bars of a category stand side by side, with a gap before the next.
        if (!chart.x.categories.empty()) {
            const double width = 0.8 * bar.width() / static_cast<double>(chart.series.size());
            bar.left += 0.1 * bar.width() + width * static_cast<double>(series);
            bar.right = bar.left + width;
        }

        if (is_stepped) {
            bars.line_to({bar.left, bar.top});
            bars.line_to({bar.right, bar.top});
        } else if (counts[bin] > 0) {
            bars.add_box(bar);
        }
    }
    if (is_stepped) {
        bars.line_to({frame.x().pixel(chart.bin_edges.back()), base});
    }
    svg.path(bars, bar_paint(chart, style_of(chart, series)));
}

Box box_of(const Cell& cell, const Frame& frame) {
    const Point top_left = frame.pixel({cell.place.x - 0.5, cell.place.y + 0.5});
    const Point bottom_right = frame.pixel({cell.place.x + 0.5, cell.place.y - 0.5});
    return {top_left.x, top_left.y, bottom_right.x, bottom_right.y};
}

/// Three digits, or all before the point while they are few.
std::string cell_text(double value) {
    const bool is_plain = std::abs(value) >= 100 && std::abs(value) < 1e5;
    return typeset(is_plain ? fmt::format("{:.0f}", value) : fmt::format("{:.3g}", value));
}

void draw_cells(Svg& svg, const Chart& chart, const Frame& frame) {
    Outline background;
    background.add_box(frame.area());
    svg.path(background, {.fill = empty_cell_colour});

    std::map<std::string, Outline> by_colour;
    for (const Cell& cell : chart.cells) {
        by_colour[ramp_colour(shade_of(chart, cell.value))].add_box(box_of(cell, frame));
    }
    for (const auto& [colour, outline] : by_colour) {
        svg.path(outline, {.fill = colour, .crisp = true});
    }

    const bool has_room_for_values = std::ranges::all_of(chart.cells, [&](const Cell& cell) {
        const Box box = box_of(cell, frame);
        return box.height() > 1.6 * tick_font &&
               box.width() > text_width(cell_text(cell.value), tick_font) + 8;
    });
    for (std::size_t index = 0; has_room_for_values && index < chart.cells.size(); ++index) {
        const Cell& cell = chart.cells[index];
        const bool is_dark = shade_of(chart, cell.value) < 0.5;
        svg.text(box_of(cell, frame).centre(), cell_text(cell.value),
                 {.anchor = Anchor::middle, .colour = is_dark ? "white" : "black"});
    }
}

void draw_points(Svg& svg, const Chart& chart, const Frame& frame, std::size_t index) {
    const Series& series = chart.series[index];
    const SeriesStyle style = style_of(chart, index);

    std::vector<Point> pixels(series.points.size());
    std::ranges::transform(series.points, pixels.begin(),
                           [&](Point point) { return frame.pixel(point); });
    if (chart.fields.kind == Kind::line) {
        draw_line(svg, pixels, style, has_markers(chart, series));
        return;
    }

    std::erase_if(pixels, is_gap);
    if (chart.points > most_separate_dots) {
        draw_cloud(svg, pixels, style);
    } else {
        draw_dots(svg, pixels, style, chart.points);
    }
}

}  // namespace

void draw_marks(Svg& svg, const Chart& chart, const Frame& frame) {
    if (chart.fields.kind == Kind::heatmap) {
        draw_cells(svg, chart, frame);
    }
    for (std::size_t series = 0; series < chart.series.size(); ++series) {
        if (chart.fields.kind == Kind::histogram) {
            draw_bars(svg, chart, frame, series);
        } else {
            draw_points(svg, chart, frame, series);
        }
    }
}

void draw_sample(Svg& svg, const Chart& chart, std::size_t series, const Box& box) {
    const SeriesStyle style = style_of(chart, series);
    const Point centre = box.centre();

    Outline shape;
    if (chart.fields.kind == Kind::histogram) {
        shape.add_box(box);
        svg.path(shape, bar_paint(chart, style));
    } else if (chart.fields.kind == Kind::line) {
        shape.add_line({box.left, centre.y}, {box.right, centre.y});
        svg.path(shape, line_paint(style));
    }

    if (chart.fields.kind != Kind::histogram && has_markers(chart, chart.series[series])) {
        Outline marker;
        marker.add_marker(style.marker, centre, marker_radius);
        svg.path(marker, {.fill = style.colour});
    }
}

}  // namespace tenon::plot
