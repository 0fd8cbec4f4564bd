// Every layout fills rows from the left. They differ in the order, and in how wide a row may be.

#include "layout.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <numeric>

namespace tenon::aseprite {
namespace {

std::int64_t side_of_square(std::int64_t area) {
    return static_cast<std::int64_t>(std::ceil(std::sqrt(static_cast<double>(area))));
}

std::int64_t widest_row(const std::vector<Size>& cells, const Options& options) {
    if (options.layout == Layout::vertical) {
        return 0;
    }
    if (options.layout == Layout::grid) {
        return cells.front().w *
               (options.columns ? *options.columns : side_of_square(std::ssize(cells)));
    }
    if (options.layout == Layout::horizontal) {
        return std::numeric_limits<std::int64_t>::max();
    }

    std::int64_t area = 0;
    for (const Size& cell : cells) {
        area += cell.area();
    }
    const std::int64_t widest = std::ranges::max(cells, {}, &Size::w).w;
    return (side_of_square(area) + widest - 1) / widest * widest;
}

}  // namespace

Arrangement arrange(std::vector<Size> sizes, const Options& options) {
    if (options.layout == Layout::grid) {
        std::ranges::fill(sizes, Size{std::ranges::max(sizes, {}, &Size::w).w,
                                      std::ranges::max(sizes, {}, &Size::h).h});
    }

    const int margin = 2 * options.extrude + options.padding;
    for (Size& size : sizes) {
        size = {size.w + margin, size.h + margin};
    }

    std::vector<std::size_t> order(sizes.size());
    std::iota(order.begin(), order.end(), 0);
    if (options.layout == Layout::packed) {
        std::ranges::stable_sort(order, std::greater(),
                                 [&](std::size_t index) { return sizes[index].h; });
    }

    const std::int64_t row_limit = widest_row(sizes, options);
    const int inset = options.border + options.extrude;

    std::vector<Point> corners(sizes.size());
    Size used;
    Point next;
    for (const std::size_t index : order) {
        if (next.x + sizes[index].w > row_limit) {
            next = {0, used.h};
        }
        corners[index] = {next.x + inset, next.y + inset};
        next.x += sizes[index].w;
        used = {std::max(used.w, next.x), std::max(used.h, next.y + sizes[index].h)};
    }

    const int surround = 2 * options.border - options.padding;
    return {.size = {used.w + surround, used.h + surround}, .corners = std::move(corners)};
}

}  // namespace tenon::aseprite
