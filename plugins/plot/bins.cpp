#include "bins.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "ticks.hpp"

namespace tenon::plot {
namespace {

constexpr int most_automatic_bins = 60;

/// On a log scale, so that a bar of one is visible.
constexpr double log_base_of_bars = 0.5;

/// The larger of what the rules of Sturges and of Freedman and Diaconis give.
Wide automatic_count(const std::vector<Wide>& sorted) {
    const auto size = static_cast<Wide>(sorted.size());
    const Wide spread = sorted[sorted.size() * 3 / 4] - sorted[sorted.size() / 4];
    const Wide by_spread =
        spread > 0 ? (sorted.back() - sorted.front()) * std::cbrt(size) / (2 * spread) : 0;
    return std::min<Wide>(std::max(std::log2(size) + 1, by_spread), most_automatic_bins);
}

std::vector<Wide> equal_edges(Wide low, Wide high, std::size_t count) {
    std::vector<Wide> edges(count + 1);
    for (std::size_t index = 0; index <= count; ++index) {
        edges[index] = std::lerp(low, high, static_cast<Wide>(index) / static_cast<Wide>(count));
    }
    return edges;
}

std::vector<Wide> edges_around_whole_numbers(Wide low, Wide high) {
    return equal_edges(low - 0.5, high + 0.5, static_cast<std::size_t>(high - low) + 1);
}

/// In the scale's own coordinates.
std::vector<Wide> numeric_edges(const Chart& chart) {
    std::vector<Wide> sorted;
    for (const Series& series : chart.series) {
        for (const Point& point : series.points) {
            sorted.push_back(coordinate_of(point.x, chart.x.spacing));
        }
    }
    std::ranges::sort(sorted);

    const Span span = visible_span({sorted.front(), sorted.back()}, chart.x.spacing);
    const bool is_constant = span.low < sorted.front();
    if (chart.fields.bins || is_constant) {
        return equal_edges(span.low, span.high,
                           static_cast<std::size_t>(chart.fields.bins.value_or(1)));
    }

    const Wide width = round_step(span.length() / automatic_count(sorted));
    const bool is_whole = chart.x.whole && chart.x.spacing == Spacing::linear;
    if (is_whole && width <= 2 && span.length() <= most_automatic_bins) {
        return edges_around_whole_numbers(span.low, span.high);
    }

    const Wide whole_width = is_whole ? std::ceil(width) : width;
    const Wide first = std::floor(span.low / whole_width + rounding_slack);
    const Wide last = std::floor(span.high / whole_width + rounding_slack) + 1;
    return equal_edges(first * whole_width, last * whole_width,
                       static_cast<std::size_t>(last - first));
}

}  // namespace

void count_in_bins(Chart& chart) {
    const auto categories = static_cast<Wide>(chart.x.categories.size());
    const std::vector<Wide> edges =
        categories > 0 ? edges_around_whole_numbers(0, categories - 1) : numeric_edges(chart);
    const std::size_t bins = edges.size() - 1;
    const Span span{edges.front(), edges.back()};

    chart.y = {.label = chart.y.label, .spacing = chart.y.spacing, .from_base = true};
    chart.y.low = chart.y.spacing == Spacing::log ? log_base_of_bars : 0;

    for (Series& series : chart.series) {
        series.counts.assign(bins, 0);
        for (const Point& point : std::exchange(series.points, {})) {
            // The slack puts 0.3 into the bin that starts at 0.3, however either was rounded.
            const Wide share = span.share_of(coordinate_of(point.x, chart.x.spacing));
            const Wide bin = std::clamp<Wide>(share * bins + rounding_slack, 0, bins - 1);
            chart.y.include(static_cast<double>(++series.counts[static_cast<std::size_t>(bin)]));
        }
    }

    const bool whole = chart.x.whole;
    for (const Wide edge : edges) {
        chart.bin_edges.push_back(number_at(edge, chart.x.spacing));
        chart.x.include(chart.bin_edges.back());
    }
    chart.x.whole = whole;
}

}  // namespace tenon::plot
