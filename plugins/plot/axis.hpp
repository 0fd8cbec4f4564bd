#pragma once

#include <cmath>
#include <string>
#include <vector>

#include "chart.hpp"
#include "ticks.hpp"

namespace tenon::plot {

/// Positions of the data along a stretch of pixels.
class Axis {
public:
    /// With `margins`, the data stays clear of both ends. `to` may be less than `from`.
    Axis(const Dimension& dimension, double from, double to, bool margins);

    double pixel(double position) const {
        return pixel_at(coordinate_of(position, dimension_->spacing));
    }

    double pixel_at(Wide coordinate) const;

    /// Ticks whose labels stand clear of each other: side by side, or else as lines of text.
    Ticks ticks(bool side_by_side) const;

    /// False if categories are too crowded for that, and need slanted labels.
    bool fits_side_by_side() const;

    /// With the factor that the ticks leave out, and cut short to fit along the axis.
    std::string label(const Ticks& ticks) const;

private:
    double length() const { return std::abs(to_ - from_); }

    Ticks category_ticks(bool side_by_side) const;
    bool labels_collide(const Ticks& ticks, bool side_by_side) const;

    const Dimension* dimension_;
    Span span_;
    double from_;
    double to_;
};

/// Of the widest label.
double label_width(const Ticks& ticks);

}  // namespace tenon::plot
