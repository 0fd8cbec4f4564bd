#pragma once

#include "frame.hpp"

namespace tenon::plot {

/// Draws the data. Long lines and dense clouds lose the detail that is too fine to see, which
/// keeps the file small.
void draw_marks(Svg& svg, const Chart& chart, const Frame& frame);

/// How a series looks, in a small box of the legend.
void draw_sample(Svg& svg, const Chart& chart, std::size_t series, const Box& box);

}  // namespace tenon::plot
