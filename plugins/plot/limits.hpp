#pragma once

#include "frame.hpp"

namespace tenon::plot {

/// Draws the reference lines, each with its label where that hides the fewest points.
void draw_limits(Svg& svg, const Chart& chart, const Frame& frame);

}  // namespace tenon::plot
