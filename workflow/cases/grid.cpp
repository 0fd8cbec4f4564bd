#include "tenon/workflow/cases/grid.hpp"

#include <algorithm>

namespace tenon::workflow {
namespace {

/// Puts a coordinate back, also after a fault.
class SavedCoordinate {
public:
    explicit SavedCoordinate(std::uint32_t& coordinate)
        : coordinate_(coordinate), saved_(coordinate) {}

    SavedCoordinate(const SavedCoordinate&) = delete;
    SavedCoordinate& operator=(const SavedCoordinate&) = delete;

    ~SavedCoordinate() { coordinate_ = saved_; }

private:
    std::uint32_t& coordinate_;
    std::uint32_t saved_;
};

}  // namespace

std::size_t Space::index_of(const Point& point) const {
    const auto comes_before = [&](std::size_t index) {
        const std::uint32_t* entry = entries_.data() + index * axes_.size();
        for (const AxisId axis : axes_) {
            if (*entry != point[axis]) {
                return *entry < point[axis];
            }
            ++entry;
        }
        return false;
    };

    std::size_t low = 0;
    for (std::size_t high = size_ - 1; low < high;) {
        const std::size_t middle = (low + high) / 2;
        if (comes_before(middle)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

void Space::place(std::size_t index, Point& point) const {
    for (std::size_t at = 0; at < axes_.size(); ++at) {
        point[axes_[at]] = entries_[index * axes_.size() + at];
    }
}

bool Grid::has_tables() const {
    return std::ranges::any_of(axes_,
                               [](const AxisValues& axis) { return !axis.table_folders.empty(); });
}

bool Grid::knows(const AxisSet& set) const {
    return std::ranges::all_of(set, [this](AxisId axis) { return axes_[axis].known; });
}

AxisSet Grid::known_among(const AxisSet& set) const {
    AxisSet known = set;
    std::erase_if(known, [this](AxisId axis) { return !axes_[axis].known; });
    return known;
}

std::pair<std::uint32_t, std::uint32_t> Grid::list_at(AxisId axis, const Point& point) const {
    const AxisValues& values = axes_[axis];
    const std::size_t list = values.parents->index_of(point);
    return {values.starts[list], values.starts[list + 1]};
}

double Grid::count(const AxisSet& set, std::size_t limit) const {
    AxisSet counted = set;
    std::erase_if(counted, [this](AxisId axis) { return axes_[axis].parents == nullptr; });

    AxisSet related;
    for (const AxisId axis : counted) {
        const AxisSet& parents = model_.axes[axis].parents();
        if (!parents.empty()) {
            related = united(related, united(parents, {axis}));
        }
    }

    double count = 1;
    if (!related.empty()) {
        Point point = blank_point();
        count = static_cast<double>(count_from(model_.in_case_order(related), point, limit));
    }
    for (const AxisId axis : without(counted, related)) {
        count *= std::max(1U, axes_[axis].starts.back());
    }
    return count;
}

std::size_t Grid::count_from(std::span<const AxisId> axes, Point& point, std::size_t limit) const {
    const auto [begin, end] = list_at(axes.front(), point);
    if (axes.size() == 1 || begin == end) {
        return std::max(1U, end - begin);
    }

    std::size_t count = 0;
    for (std::uint32_t entry = begin; entry < end && count <= limit; ++entry) {
        point[axes.front()] = entry;
        count += count_from(axes.subspan(1), point, limit - count);
    }
    return count;
}

const Space& Grid::space(const AxisSet& set) {
    const auto [place, is_new] = spaces_.try_emplace(set);
    Space& space = place->second;
    if (is_new) {
        space.axes_ = model_.in_case_order(set);
        Point point = blank_point();
        for_each(space.axes_, point, [&] {
            for (const AxisId axis : space.axes_) {
                space.entries_.push_back(point[axis]);
            }
            ++space.size_;
        });
    }
    return space;
}

void Grid::for_each(std::span<const AxisId> axes, Point& point,
                    const std::function<void()>& visit) const {
    if (axes.empty()) {
        visit();
        return;
    }

    const SavedCoordinate saved(point[axes.front()]);
    const auto [begin, end] = list_at(axes.front(), point);
    for (std::uint32_t entry = begin; entry < end; ++entry) {
        point[axes.front()] = entry;
        for_each(axes.subspan(1), point, visit);
    }
}

}  // namespace tenon::workflow
