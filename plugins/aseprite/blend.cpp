// The modes are those of the W3C's "Compositing and Blending", and three arithmetic ones.

#include "blend.hpp"

#include <algorithm>
#include <cmath>

namespace tenon::aseprite {
namespace {

constexpr int full = 255;

/// Red, green and blue, from 0 to 1.
using Tone = std::array<double, 3>;

int quotient(int dividend, int divisor) {
    if (dividend == 0) {
        return 0;
    }
    return dividend >= divisor ? full : (dividend * full + divisor / 2) / divisor;
}

int screened(int below, int above) {
    return below + above - share_of(below, above);
}

int hard_lit(int below, int above) {
    return above < 128 ? share_of(below, 2 * above) : screened(below, 2 * above - full);
}

int soft_lit(int below, int above) {
    const double base = below / 255.0;
    const double light = above / 255.0;
    const double lifted = base <= 0.25 ? ((16 * base - 12) * base + 4) * base : std::sqrt(base);

    const double result = light <= 0.5 ? base - (1 - 2 * light) * base * (1 - base)
                                       : base + (2 * light - 1) * (lifted - base);
    return static_cast<int>(std::lround(result * full));
}

int mixed_channel(BlendMode mode, int below, int above) {
    switch (mode) {
        case BlendMode::multiply:
            return share_of(below, above);
        case BlendMode::screen:
            return screened(below, above);
        case BlendMode::overlay:
            return hard_lit(above, below);
        case BlendMode::darken:
            return std::min(below, above);
        case BlendMode::lighten:
            return std::max(below, above);
        case BlendMode::color_dodge:
            return quotient(below, full - above);
        case BlendMode::color_burn:
            return full - quotient(full - below, above);
        case BlendMode::hard_light:
            return hard_lit(below, above);
        case BlendMode::soft_light:
            return soft_lit(below, above);
        case BlendMode::difference:
            return std::abs(below - above);
        case BlendMode::exclusion:
            return below + above - 2 * share_of(below, above);
        case BlendMode::addition:
            return std::min(below + above, full);
        case BlendMode::subtract:
            return std::max(below - above, 0);
        case BlendMode::divide:
            return quotient(below, above);
        default:
            return above;
    }
}

Tone tone_of(Color color) {
    return {color[0] / 255.0, color[1] / 255.0, color[2] / 255.0};
}

double luminosity(const Tone& tone) {
    return 0.3 * tone[0] + 0.59 * tone[1] + 0.11 * tone[2];
}

double saturation(const Tone& tone) {
    return std::ranges::max(tone) - std::ranges::min(tone);
}

Tone with_luminosity(Tone tone, double wanted) {
    const double shift = wanted - luminosity(tone);
    for (double& channel : tone) {
        channel += shift;
    }

    const double level = luminosity(tone);
    const auto [least, most] = std::ranges::minmax(tone);
    for (double& channel : tone) {
        if (least < 0) {
            channel = level + (channel - level) * level / (level - least);
        }
        if (most > 1) {
            channel = level + (channel - level) * (1 - level) / (most - level);
        }
    }
    return tone;
}

Tone with_saturation(const Tone& tone, double wanted) {
    const auto [least, most] = std::ranges::minmax(tone);

    Tone result{};
    if (most > least) {
        std::size_t greatest = 0;
        for (std::size_t channel = 0; channel < tone.size(); ++channel) {
            result[channel] = (tone[channel] - least) * wanted / (most - least);
            greatest = tone[channel] == most ? channel : greatest;
        }
        // Only one channel is set exactly. The rounding of an equal one can show in a pixel.
        result[greatest] = wanted;
    }

    // Aseprite departs from the W3C here: of two neighbouring channels that are both the least,
    // the first keeps its value.
    for (std::size_t channel = 0; channel + 1 < tone.size(); ++channel) {
        if (tone[channel] == least && tone[channel + 1] == least) {
            result[channel] = least;
            break;
        }
    }
    return result;
}

Tone mixed_tone(BlendMode mode, const Tone& below, const Tone& above) {
    switch (mode) {
        case BlendMode::hsl_hue:
            return with_luminosity(with_saturation(above, saturation(below)), luminosity(below));
        case BlendMode::hsl_saturation:
            return with_luminosity(with_saturation(below, saturation(above)), luminosity(below));
        case BlendMode::hsl_color:
            return with_luminosity(above, luminosity(below));
        default:
            return with_luminosity(below, luminosity(above));
    }
}

/// The colour that the mode gives where both are opaque, with the source's alpha.
Color mixed_color(BlendMode mode, Color backdrop, Color source) {
    if (is_hsl(mode)) {
        const Tone tone = mixed_tone(mode, tone_of(backdrop), tone_of(source));
        for (std::size_t channel = 0; channel < alpha; ++channel) {
            source[channel] = std::clamp(static_cast<int>(tone[channel] * full), 0, full);
        }
        return source;
    }

    for (std::size_t channel = 0; channel < alpha; ++channel) {
        source[channel] = mixed_channel(mode, backdrop[channel], source[channel]);
    }
    return source;
}

/// The source is not transparent.
Color laid_over(Color backdrop, Color source) {
    Color result;
    result[alpha] = screened(backdrop[alpha], source[alpha]);
    for (std::size_t channel = 0; channel < alpha; ++channel) {
        const int distance = source[channel] - backdrop[channel];
        result[channel] = backdrop[channel] + distance * source[alpha] / result[alpha];
    }
    return result;
}

Color moved_towards(Color color, Color goal, int share) {
    for (std::size_t channel = 0; channel < alpha; ++channel) {
        color[channel] += share_of(goal[channel] - color[channel], share);
    }
    return color;
}

}  // namespace

Color blend(BlendMode mode, Color backdrop, Color source, int opacity) {
    source[alpha] = share_of(source[alpha], opacity);
    if (source[alpha] == 0) {
        return backdrop;
    }
    if (backdrop[alpha] == 0 || (mode == BlendMode::normal && source[alpha] == full)) {
        return source;
    }

    const Color plain = laid_over(backdrop, source);
    if (mode == BlendMode::normal) {
        return plain;
    }

    // The mode counts as far as the backdrop is opaque, and again as far as both are.
    const Color mixed = laid_over(backdrop, mixed_color(mode, backdrop, source));
    const Color weighed = moved_towards(plain, mixed, backdrop[alpha]);
    return moved_towards(weighed, mixed, share_of(backdrop[alpha], source[alpha]));
}

}  // namespace tenon::aseprite
