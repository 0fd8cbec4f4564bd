#include "frame.hpp"

#include <algorithm>
#include <numbers>

namespace tenon::plot {
namespace {

constexpr double slant_degrees = 45;
constexpr double slant_share = 1 / std::numbers::sqrt2;
constexpr double largest_label_share = 0.3;
constexpr std::string_view minor_grid_colour = "#f2f2f2";

bool has_margins(const Chart& chart) {
    return chart.fields.kind != Kind::heatmap;
}

void shorten_labels(Ticks& ticks, double room) {
    for (Tick& tick : ticks.ticks) {
        tick.label = fitted(tick.label, tick_font, room);
    }
}

}  // namespace

double mark_length(const Tick& tick) {
    return tick.label.empty() ? 2.5 : 5;
}

Frame::Frame(const Chart& chart, const Box& room)
    : chart_(chart),
      room_(room),
      area_(room),
      x_(chart.x, room.left, room.right, has_margins(chart)),
      y_(chart.y, room.bottom, room.top, has_margins(chart)) {
    // Each axis's labels take room from the other, so the first round only estimates.
    fit_to_labels();
    fit_to_labels();
}

void Frame::fit_to_labels() {
    y_ticks_ = y_.ticks(false);
    if (!chart_.y.categories.empty()) {
        shorten_labels(y_ticks_, largest_label_share * room_.width());
    }
    area_.left =
        std::round(room_.left + axis_label_room + label_width(y_ticks_) + tick_label_offset);
    x_ = Axis(chart_.x, area_.left, area_.right, has_margins(chart_));

    slanted_ = !x_.fits_side_by_side();
    x_ticks_ = x_.ticks(!slanted_);
    if (slanted_) {
        const double room_on_the_left = x_.pixel(0) - room_.left;
        shorten_labels(x_ticks_, std::min(largest_label_share * room_.height(), room_on_the_left) /
                                     slant_share);
    }

    const double label_height = tick_font + (slanted_ ? slant_share * label_width(x_ticks_) : 0);
    area_.bottom = std::round(room_.bottom - axis_label_room - label_height - tick_label_offset);
    y_ = Axis(chart_.y, area_.bottom, area_.top, has_margins(chart_));
}

void Frame::draw_grid(Svg& svg) const {
    Outline major;
    Outline minor;
    if (chart_.fields.kind != Kind::histogram) {
        for (const Tick& tick : x_ticks_.ticks) {
            const double x = x_.pixel_at(tick.coordinate);
            (tick.label.empty() ? minor : major).add_line({x, area_.top}, {x, area_.bottom});
        }
    }
    for (const Tick& tick : y_ticks_.ticks) {
        const double y = y_.pixel_at(tick.coordinate);
        (tick.label.empty() ? minor : major).add_line({area_.left, y}, {area_.right, y});
    }

    svg.path(minor, {.stroke = minor_grid_colour, .crisp = true});
    svg.path(major, {.stroke = grid_colour, .crisp = true});
}

void Frame::draw_axes(Svg& svg) const {
    Outline marks;
    marks.add_box(area_);
    draw_x_axis(svg, marks);
    draw_y_axis(svg, marks);
    svg.path(marks, {.stroke = axis_colour, .crisp = true});
}

void Frame::draw_x_axis(Svg& svg, Outline& marks) const {
    const Lettering lettering = slanted_ ? Lettering{.anchor = Anchor::end, .angle = -slant_degrees}
                                         : Lettering{.anchor = Anchor::middle};
    const double label_y = area_.bottom + tick_label_offset + (slanted_ ? 1 : tick_font / 2);

    for (const Tick& tick : x_ticks_.ticks) {
        const double x = x_.pixel_at(tick.coordinate);
        marks.add_line({x, area_.bottom}, {x, area_.bottom + mark_length(tick)});
        if (slanted_ || x + text_width(tick.label, tick_font) / 2 <= chart_.fields.width) {
            svg.text({x, label_y}, tick.label, lettering);
        }
    }
    svg.text({area_.centre().x, room_.bottom - label_font / 2}, x_.label(x_ticks_),
             {.size = label_font, .anchor = Anchor::middle});
}

void Frame::draw_y_axis(Svg& svg, Outline& marks) const {
    for (const Tick& tick : y_ticks_.ticks) {
        const double y = y_.pixel_at(tick.coordinate);
        marks.add_line({area_.left, y}, {area_.left - mark_length(tick), y});
        svg.text({area_.left - tick_label_offset, y}, tick.label, {.anchor = Anchor::end});
    }
    svg.text({room_.left + label_font / 2, area_.centre().y}, y_.label(y_ticks_),
             {.size = label_font, .anchor = Anchor::middle, .angle = -90});
}

}  // namespace tenon::plot
