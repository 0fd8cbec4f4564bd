#include "limits.hpp"

#include <algorithm>

namespace tenon::plot {
namespace {

constexpr double label_inset = 6;
constexpr double label_clearance = 2;
constexpr double label_depth = tick_font + 4;

/// At both ends and on both sides of a line, the usual place first.
std::vector<Box> label_places(const Box& area, bool is_horizontal, double pixel, double length) {
    const double first = (is_horizontal ? area.left : area.top) + label_inset;
    const double last = (is_horizontal ? area.right : area.bottom) - label_inset;

    std::vector<Box> places;
    for (const double side : {pixel - label_clearance - label_depth, pixel + label_clearance}) {
        for (const double start : {first, last - length}) {
            places.push_back(is_horizontal ? Box{start, side, start + length, side + label_depth}
                                           : Box{side, start, side + label_depth, start + length});
        }
    }
    return places;
}

/// Less is better: a label must stay inside, then clear of other labels, then of the data.
auto cost_of(const Box& place, const Box& area, const std::vector<Box>& labels,
             const std::vector<Point>& pixels) {
    const bool is_outside =
        !area.holds({place.left, place.top}) || !area.holds({place.right, place.bottom});
    const auto overlaps = [&](const Box& other) {
        return place.left < other.right && other.left < place.right && place.top < other.bottom &&
               other.top < place.bottom;
    };
    return std::tuple(
        is_outside, std::ranges::count_if(labels, overlaps),
        std::ranges::count_if(pixels, [&](Point pixel) { return place.holds(pixel); }));
}

std::vector<Point> pixels_of_data(const Chart& chart, const Frame& frame) {
    std::vector<Point> pixels;
    for (const Series& series : chart.series) {
        std::ranges::transform(series.points, std::back_inserter(pixels),
                               [&](Point point) { return frame.pixel(point); });
    }
    return pixels;
}

}  // namespace

void draw_limits(Svg& svg, const Chart& chart, const Frame& frame) {
    if (chart.fields.limits.empty()) {
        return;
    }
    const Box& area = frame.area();
    const std::vector<Point> pixels = pixels_of_data(chart, frame);

    std::vector<Box> labels;
    for (const Limit& limit : chart.fields.limits) {
        const bool is_horizontal = limit.y.has_value();
        const double pixel = is_horizontal ? frame.y().pixel(*limit.y) : frame.x().pixel(*limit.x);

        Outline line;
        line.move_to(is_horizontal ? Point{area.left, pixel} : Point{pixel, area.top});
        line.line_to(is_horizontal ? Point{area.right, pixel} : Point{pixel, area.bottom});
        svg.path(line, {.stroke = ink, .stroke_width = 1.25, .dashes = "6 4"});
        if (limit.label.empty()) {
            continue;
        }

        const double room = (is_horizontal ? area.width() : area.height()) - 3 * label_inset;
        const std::string words = fitted(limit.label, tick_font, room);
        const double length = text_width(words, tick_font) + label_inset;
        const auto cost = [&](const Box& place) { return cost_of(place, area, labels, pixels); };
        labels.push_back(
            std::ranges::min(label_places(area, is_horizontal, pixel, length), {}, cost));

        Outline backing;
        backing.add_box(labels.back());
        svg.path(backing, {.fill = "white", .fill_opacity = 0.8});
        svg.text(labels.back().centre(), words,
                 {.anchor = Anchor::middle, .angle = is_horizontal ? 0.0 : -90});
    }
}

}  // namespace tenon::plot
