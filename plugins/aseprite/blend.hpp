#pragma once

#include <boost/describe/enum.hpp>

#include "picture.hpp"

namespace tenon::aseprite {

/// In the order of their numbers in a file, and named as in Aseprite's JSON.
BOOST_DEFINE_ENUM_CLASS(BlendMode, normal, multiply, screen, overlay, darken, lighten, color_dodge,
                        color_burn, hard_light, soft_light, difference, exclusion, hsl_hue,
                        hsl_saturation, hsl_color, hsl_luminosity, addition, subtract, divide)

/// Whether the mode mixes whole colours, rather than each channel by itself.
constexpr bool is_hsl(BlendMode mode) {
    return mode >= BlendMode::hsl_hue && mode <= BlendMode::hsl_luminosity;
}

/// `number` × `share` / 255, rounded as in 8-bit compositing.
constexpr int share_of(int number, int share) {
    const int product = number * share + 128;
    return (product + (product >> 8)) >> 8;
}

/// `source` over `backdrop`, with Aseprite's rounding. `opacity` is from 0 to 255.
Color blend(BlendMode mode, Color backdrop, Color source, int opacity);

}  // namespace tenon::aseprite
