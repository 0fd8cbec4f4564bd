#pragma once

#include "axis.hpp"
#include "svg.hpp"

namespace tenon::plot {

/// The area in which data is drawn, with the grid, ticks and labels around it.
class Frame {
public:
    /// Takes all of `room`, which includes the labels. The chart must outlive it.
    Frame(const Chart& chart, const Box& room);

    const Box& area() const { return area_; }

    const Axis& x() const { return x_; }

    const Axis& y() const { return y_; }

    Point pixel(Point position) const { return {x_.pixel(position.x), y_.pixel(position.y)}; }

    /// Goes below the data.
    void draw_grid(Svg& svg) const;

    /// Goes above it.
    void draw_axes(Svg& svg) const;

private:
    void fit_to_labels();
    void draw_x_axis(Svg& svg, Outline& marks) const;
    void draw_y_axis(Svg& svg, Outline& marks) const;

    const Chart& chart_;
    Box room_;
    Box area_;
    Axis x_;
    Axis y_;
    Ticks x_ticks_;
    Ticks y_ticks_;
    bool slanted_ = false;
};

/// The length of a tick's mark, which is shorter without a label.
double mark_length(const Tick& tick);

/// From an axis to the near end of its ticks' labels.
constexpr double tick_label_offset = 9;

/// The room that an axis's label takes across its reading direction.
constexpr double axis_label_room = 24;

}  // namespace tenon::plot
