#pragma once

#include "chart.hpp"

namespace tenon::plot {

/// Turns the points of each series into counts over shared bins, and fits both axes to them. A bin
/// holds its lower edge, and the last one its upper edge too.
void count_in_bins(Chart& chart);

}  // namespace tenon::plot
