#pragma once

#include <cstddef>
#include <string>
#include <string_view>

// Colours that readers with any common colour blindness can tell apart.

namespace tenon::plot {

constexpr std::string_view ink = "#222222";
constexpr std::string_view axis_colour = "#555555";
constexpr std::string_view grid_colour = "#e2e2e2";

constexpr std::size_t distinct_colours = 7;

/// Further series repeat the colours with other dashes and markers.
constexpr std::size_t distinct_styles = 4 * distinct_colours;

enum class Marker { circle, square, triangle, diamond };

struct SeriesStyle {
    std::string colour;
    std::string_view dashes = "none";
    Marker marker = Marker::circle;
};

SeriesStyle series_style(std::size_t index);

/// From dark at 0 to light at 1, so that it also reads in grey.
std::string ramp_colour(double share);

}  // namespace tenon::plot
