#pragma once

#include <string>
#include <vector>

#include "fields.hpp"

namespace tenon::plot {

/// Wide enough that no difference or product of doubles overflows.
using Wide = long double;

/// The share of a step within which a number counts as lying on it.
constexpr Wide rounding_slack = 1e-9L;

/// Along a scale, coordinates are evenly spaced: they are the numbers, or their logarithms.
Wide coordinate_of(double number, Spacing spacing);

/// The way back, to the nearest number that a double holds and the scale can show.
double number_at(Wide coordinate, Spacing spacing);

struct Span {
    Wide low = 0;
    Wide high = 0;

    Wide length() const { return high - low; }

    Wide share_of(Wide coordinate) const { return (coordinate - low) / length(); }
};

/// The span itself, or a wider one around it if it is one point or differs only by rounding.
Span visible_span(Span span, Spacing spacing);

/// 1, 2 or 5 times a power of ten, whichever is nearest.
Wide round_step(Wide step);

struct Tick {
    Wide coordinate = 0;
    std::string label;  ///< Empty for a minor tick.
};

struct Ticks {
    std::vector<Tick> ticks;
    std::string factor;  ///< Such as "×10⁶", if the labels leave one out.
};

/// Round numbers within the span, with about `wanted` labels.
Ticks choose_ticks(Span span, Spacing spacing, bool whole, int wanted);

/// "-1.5e-08" as "−1.5×10⁻⁸".
std::string typeset(std::string number);

}  // namespace tenon::plot
