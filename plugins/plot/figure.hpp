#pragma once

#include <string>

#include "chart.hpp"

namespace tenon::plot {

/// The whole SVG file: title, frame, data, and a legend or a colour bar. The same chart always
/// gives the same bytes.
std::string draw_figure(const Chart& chart);

}  // namespace tenon::plot
