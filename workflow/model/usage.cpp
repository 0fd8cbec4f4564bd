#include "tenon/workflow/model/usage.hpp"

#include <algorithm>
#include <iterator>

namespace tenon::workflow {
namespace {

template <class T>
void merge_sorted(std::vector<T>& into, const std::vector<T>& more) {
    for (const T& item : more) {
        const auto place = std::ranges::lower_bound(into, item);
        if (place == into.end() || *place != item) {
            into.insert(place, item);
        }
    }
}

}  // namespace

AxisSet united(const AxisSet& left, const AxisSet& right) {
    AxisSet result = left;
    merge_sorted(result, right);
    return result;
}

AxisSet shared(const AxisSet& left, const AxisSet& right) {
    AxisSet result;
    std::ranges::set_intersection(left, right, std::back_inserter(result));
    return result;
}

AxisSet without(const AxisSet& left, const AxisSet& right) {
    AxisSet result;
    std::ranges::set_difference(left, right, std::back_inserter(result));
    return result;
}

void Usage::add(const Usage& other) {
    merge_sorted(axes, other.axes);
    merge_sorted(waits, other.waits);
    merge_sorted(spans, other.spans);
    merge_sorted(named_axes, other.named_axes);
}

}  // namespace tenon::workflow
