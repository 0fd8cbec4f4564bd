#include "ticks.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include <fmt/format.h>

namespace tenon::plot {
namespace {

constexpr Wide least_relative_span = 1e-12L;

/// Numbers between these powers of ten are written out.
constexpr int least_plain_power = -3;
constexpr int greatest_plain_power = 5;

Wide power_of_ten(Wide power) {
    return std::pow(Wide{10}, power);
}

int leading_power(Wide number) {
    return static_cast<int>(std::floor(std::log10(number) + rounding_slack));
}

std::string power_text(int power) {
    constexpr const char* superscripts[] = {"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};

    std::string text = power < 0 ? "10⁻" : "10";
    for (const char digit : std::to_string(std::abs(power))) {
        text += superscripts[digit - '0'];
    }
    return text;
}

std::string fixed_text(Wide number, int least_power) {
    // Adding zero turns -0 into 0.
    return typeset(
        fmt::format("{:.{}f}", static_cast<double>(number) + 0.0, std::max(0, -least_power)));
}

Ticks linear_ticks(Span span, bool whole, int wanted) {
    const Wide step = std::max<Wide>(round_step(span.length() / wanted), whole ? 1 : 0);
    const auto first = static_cast<long long>(std::ceil(span.low / step - rounding_slack));
    const auto last = static_cast<long long>(std::floor(span.high / step + rounding_slack));

    // A factor is a power of a thousand, as in the prefixes of units.
    const int power = leading_power(std::max(std::abs(span.low), std::abs(span.high)));
    const bool is_plain = power >= least_plain_power && power <= greatest_plain_power;
    const int factor = is_plain ? 0 : 3 * static_cast<int>(std::floor(power / 3.0));

    Ticks chosen{.factor = is_plain ? "" : "×" + power_text(factor)};
    for (long long index = first; index <= last; ++index) {
        const Wide number = static_cast<Wide>(index) * step;
        chosen.ticks.push_back(
            {number, fixed_text(number / power_of_ten(factor), leading_power(step) - factor)});
    }
    return chosen;
}

std::string log_label(int digit, int power, bool is_plain) {
    if (is_plain) {
        return fixed_text(digit * power_of_ten(power), power);
    }
    return digit == 1 ? power_text(power) : fmt::format("{}×{}", digit, power_text(power));
}

Ticks log_ticks(Span span, int wanted) {
    const bool is_plain = span.low > least_plain_power - 1 && span.high < greatest_plain_power;
    const int stride = static_cast<int>(std::ceil(span.length() / (1.5L * wanted)));
    const bool labels_within_decades = span.length() < 2 && 3 * span.length() <= wanted + 1;

    Ticks chosen;
    for (int power = static_cast<int>(std::floor(span.low)); power <= span.high + rounding_slack;
         ++power) {
        for (int digit = 1; digit <= (stride == 1 ? 9 : 1) && power % stride == 0; ++digit) {
            const Wide coordinate = power + std::log10(static_cast<Wide>(digit));
            const bool is_labelled =
                digit == 1 || (labels_within_decades && (digit == 2 || digit == 5));
            if (coordinate >= span.low - rounding_slack &&
                coordinate <= span.high + rounding_slack) {
                chosen.ticks.push_back(
                    {coordinate, is_labelled ? log_label(digit, power, is_plain) : ""});
            }
        }
    }
    return chosen;
}

/// Round numbers at about equal distances on a log axis of less than a decade.
Ticks part_decade_ticks(Span span, bool whole, int wanted) {
    const bool is_plain = span.low > least_plain_power - 1 && span.high < greatest_plain_power;
    const std::vector<int> fine = {10, 15, 20, 30, 40, 60, 80};
    const std::vector<int> coarse = {10, 20, 50};
    const bool has_room = static_cast<Wide>(fine.size()) * span.length() <= wanted + 1;

    Ticks chosen;
    for (int power = static_cast<int>(std::floor(span.low)); power <= span.high + rounding_slack;
         ++power) {
        for (const int tenths : has_room ? fine : coarse) {
            const Wide coordinate = power + std::log10(tenths / Wide{10});
            const bool is_digit = tenths % 10 == 0;
            if (coordinate < span.low - rounding_slack || coordinate > span.high + rounding_slack ||
                (whole && !is_digit && power <= 0)) {
                continue;
            }

            std::string label = fmt::format("{}×{}", tenths / 10.0, power_text(power));
            if (is_digit) {
                label = log_label(tenths / 10, power, is_plain);
            } else if (is_plain) {
                label = log_label(tenths, power - 1, is_plain);
            }
            chosen.ticks.push_back({coordinate, std::move(label)});
        }
    }
    return chosen;
}

}  // namespace

Wide coordinate_of(double number, Spacing spacing) {
    return spacing == Spacing::log ? std::log10(static_cast<Wide>(number)) : number;
}

double number_at(Wide coordinate, Spacing spacing) {
    using Double = std::numeric_limits<double>;
    if (spacing == Spacing::log) {
        return static_cast<double>(
            std::clamp<Wide>(power_of_ten(coordinate), Double::denorm_min(), Double::max()));
    }
    return static_cast<double>(std::clamp<Wide>(coordinate, Double::lowest(), Double::max()));
}

Span visible_span(Span span, Spacing spacing) {
    const bool is_log = spacing == Spacing::log;
    const Wide size = is_log ? 1 : std::max(std::abs(span.low), std::abs(span.high));
    if (span.length() > least_relative_span * size) {
        return span;
    }

    const Wide linear_margin = size > 0 ? size / 10 : 1;
    const Wide margin = is_log ? 0.5L : linear_margin;
    return {span.low - margin, span.high + margin};
}

Wide round_step(Wide step) {
    const Wide unit = power_of_ten(leading_power(step));
    for (const auto& [digit, up_to] :
         {std::pair(1, 1.5L), std::pair(2, 3.2L), std::pair(5, 7.1L)}) {
        if (step < up_to * unit) {
            return digit * unit;
        }
    }
    return 10 * unit;
}

Ticks choose_ticks(Span span, Spacing spacing, bool whole, int wanted) {
    if (spacing == Spacing::linear) {
        return linear_ticks(span, whole, wanted);
    }
    if (span.length() >= 1) {
        return log_ticks(span, wanted);
    }
    if (span.length() >= 0.5L) {
        return part_decade_ticks(span, whole, wanted);
    }

    // So short an axis is nearly linear.
    Ticks chosen = linear_ticks({power_of_ten(span.low), power_of_ten(span.high)}, whole, wanted);
    for (Tick& tick : chosen.ticks) {
        tick.coordinate = std::log10(tick.coordinate);
    }
    return chosen;
}

std::string typeset(std::string number) {
    if (const std::size_t mark = number.find('e'); mark != std::string::npos) {
        number = number.substr(0, mark) + "×" + power_text(std::stoi(number.substr(mark + 1)));
    }
    return number.starts_with('-') ? "−" + number.substr(1) : std::move(number);
}

}  // namespace tenon::plot
