#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "tenon/workflow/expression/value.hpp"
#include "tenon/workflow/model/model.hpp"

namespace tenon::workflow {

/// For each axis of the workflow, the number of one of its entries, or `no_entry`.
using Point = std::vector<std::uint32_t>;
constexpr std::uint32_t no_entry = UINT32_MAX;

/// Every combination of the entries of some axes, in case order.
class Space {
public:
    std::size_t size() const { return size_; }

    const std::vector<AxisId>& axes() const { return axes_; }

    /// The point must have an entry for each axis.
    std::size_t index_of(const Point& point) const;

    /// Sets these axes of the point.
    void place(std::size_t index, Point& point) const;

private:
    friend class Grid;

    std::vector<AxisId> axes_;  ///< In case order.
    std::vector<std::uint32_t> entries_;
    std::size_t size_ = 0;
};

struct AxisEntry {
    /// Blocked or left out if the axis could not be had. The entry is then alone in its list.
    Value value;
    std::string label;  ///< For the ids of cases. Empty unless the value is known.
};

/// An axis has one list of entries for each combination of the axes that it depends on.
struct AxisValues {
    const Space* parents = nullptr;     ///< Null until its lists have been counted.
    std::vector<std::uint32_t> starts;  ///< Where each list starts, and the last one ends.
    std::vector<AxisEntry> entries;
    bool known = false;  ///< Whether the entries have been built.

    /// The number of each list that is a table -> the folder of that table.
    std::map<std::size_t, std::string> table_folders;

    /// The columns of its tables that stray cells have made text -> a sentence that says so.
    std::map<std::string, std::string> text_columns;
};

/// The values of the axes, and their combinations. Every set of axes that it is given must hold the
/// parents of its members.
class Grid {
public:
    explicit Grid(const Model& model) : model_(model), axes_(model.axes.size()) {}

    AxisValues& operator[](AxisId axis) { return axes_[axis]; }

    const AxisValues& operator[](AxisId axis) const { return axes_[axis]; }

    Point blank_point() const { return Point(axes_.size(), no_entry); }

    bool has_tables() const;
    bool knows(const AxisSet& set) const;
    AxisSet known_among(const AxisSet& set) const;

    /// The combinations of those axes that have been counted, with an empty list as one, since it
    /// costs as much to pass. It may stop early once it is beyond `limit`.
    double count(const AxisSet& set, std::size_t limit) const;

    /// The axes must be known. It lives as long as the grid.
    const Space& space(const AxisSet& set);

    /// Calls `visit` with `point` at each combination of `axes`, which are in case order. The
    /// point gives the parents that are not among them, and is restored afterwards.
    void for_each(std::span<const AxisId> axes, Point& point,
                  const std::function<void()>& visit) const;

private:
    std::pair<std::uint32_t, std::uint32_t> list_at(AxisId axis, const Point& point) const;
    std::size_t count_from(std::span<const AxisId> axes, Point& point, std::size_t limit) const;

    const Model& model_;
    std::vector<AxisValues> axes_;
    std::map<AxisSet, Space> spaces_;
};

}  // namespace tenon::workflow
