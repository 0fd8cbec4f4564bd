#include "palette.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>

namespace tenon::plot {

SeriesStyle series_style(std::size_t index) {
    // Okabe and Ito's colours, without the yellow, which is too faint on white.
    constexpr std::array<const char*, distinct_colours> colours = {
        "#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#333333"};
    constexpr std::array dashes = {"none", "7 4", "1.5 3.5", "8 4 1.5 4"};

    return {.colour = colours.at(index % colours.size()),
            .dashes = dashes.at(index / colours.size()),
            .marker = static_cast<Marker>(index % 4)};
}

std::string ramp_colour(double share) {
    // Nine evenly spaced samples of viridis.
    constexpr std::array<std::array<double, 3>, 9> stops = {{{68, 1, 84},
                                                             {71, 45, 123},
                                                             {59, 82, 139},
                                                             {44, 114, 142},
                                                             {33, 145, 140},
                                                             {40, 174, 128},
                                                             {94, 201, 98},
                                                             {173, 220, 48},
                                                             {253, 231, 37}}};

    const double along = std::clamp(share, 0.0, 1.0) * (stops.size() - 1);
    const std::size_t below = std::min(static_cast<std::size_t>(along), stops.size() - 2);

    std::string colour = "#";
    for (std::size_t channel = 0; channel < 3; ++channel) {
        const double level = std::lerp(stops[below][channel], stops[below + 1][channel],
                                       along - static_cast<double>(below));
        colour += fmt::format("{:02x}", std::lround(level));
    }
    return colour;
}

}  // namespace tenon::plot
