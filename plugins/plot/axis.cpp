#include "axis.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "svg.hpp"

namespace tenon::plot {
namespace {

constexpr Wide margin_share = 0.04L;
constexpr double label_gap = 10;
constexpr double line_of_labels = 18;
constexpr double pixels_per_label_across = 85;
constexpr double pixels_per_label_down = 55;

Span span_of(const Dimension& dimension, bool margins) {
    if (!dimension.categories.empty()) {
        return {-0.5, static_cast<Wide>(dimension.categories.size()) - 0.5L};
    }

    const Span span = visible_span({coordinate_of(dimension.low, dimension.spacing),
                                    coordinate_of(dimension.high, dimension.spacing)},
                                   dimension.spacing);
    const Wide margin = margins ? margin_share * span.length() : 0;
    return {span.low - (dimension.from_base ? 0 : margin), span.high + margin};
}

double widest_category(const Dimension& dimension) {
    double widest = 0;
    for (const std::string& category : dimension.categories) {
        widest = std::max(widest, text_width(category, tick_font));
    }
    return widest;
}

}  // namespace

Axis::Axis(const Dimension& dimension, double from, double to, bool margins)
    : dimension_(&dimension), span_(span_of(dimension, margins)), from_(from), to_(to) {}

double Axis::pixel_at(Wide coordinate) const {
    // Not `std::lerp`, which turns the NaN of an empty cell into a number.
    return from_ + (to_ - from_) * static_cast<double>(span_.share_of(coordinate));
}

bool Axis::fits_side_by_side() const {
    const auto count = static_cast<double>(dimension_->categories.size());
    return dimension_->may_skip_labels ||
           count * (widest_category(*dimension_) + label_gap) <= length();
}

Ticks Axis::ticks(bool side_by_side) const {
    if (!dimension_->categories.empty()) {
        return category_ticks(side_by_side);
    }

    // Whole numbers get whole ticks only if they differ, since one alone would give a single tick.
    const bool whole = dimension_->whole && dimension_->high > dimension_->low;
    const double pitch = side_by_side ? pixels_per_label_across : pixels_per_label_down;
    for (int wanted = std::max(4, static_cast<int>(length() / pitch));; --wanted) {
        Ticks chosen = choose_ticks(span_, dimension_->spacing, whole, wanted);
        if (wanted == 1 || !labels_collide(chosen, side_by_side)) {
            return chosen;
        }
    }
}

Ticks Axis::category_ticks(bool side_by_side) const {
    const std::vector<std::string>& categories = dimension_->categories;
    const double needed = side_by_side ? widest_category(*dimension_) + label_gap : line_of_labels;
    const double crowding = needed * static_cast<double>(categories.size()) / length();

    // A round stride over evenly spaced numbers gives round labels.
    auto stride = static_cast<std::size_t>(std::ceil(crowding));
    while (dimension_->may_skip_labels && std::abs(round_step(stride) - stride) > 0.5L) {
        ++stride;
    }

    Ticks chosen;
    for (std::size_t index = 0; index < categories.size(); index += stride) {
        chosen.ticks.push_back({static_cast<Wide>(index), categories[index]});
    }
    return chosen;
}

bool Axis::labels_collide(const Ticks& ticks, bool side_by_side) const {
    const double needed = side_by_side ? label_width(ticks) + label_gap : line_of_labels;

    const Tick* previous = nullptr;
    for (const Tick& tick : ticks.ticks) {
        if (tick.label.empty()) {
            continue;
        }
        if (previous != nullptr &&
            std::abs(pixel_at(tick.coordinate) - pixel_at(previous->coordinate)) < needed) {
            return true;
        }
        previous = &tick;
    }
    return false;
}

std::string Axis::label(const Ticks& ticks) const {
    const std::string& label = dimension_->label;
    if (ticks.factor.empty()) {
        return fitted(label, label_font, length());
    }

    // "Stress (Pa)" becomes "Stress (×10⁶ Pa)".
    const double room = length() - text_width(fmt::format(" ({})", ticks.factor), label_font);
    const std::string name = fitted(label, label_font, room);
    const std::size_t unit = name.ends_with(')') ? name.rfind(" (") : std::string::npos;
    if (unit == std::string::npos) {
        return fmt::format("{} ({})", name, ticks.factor);
    }
    return fmt::format("{} ({} {}", name.substr(0, unit), ticks.factor, name.substr(unit + 2));
}

double label_width(const Ticks& ticks) {
    double widest = 0;
    for (const Tick& tick : ticks.ticks) {
        widest = std::max(widest, text_width(tick.label, tick_font));
    }
    return widest;
}

}  // namespace tenon::plot
