#pragma once

#include <vector>

#include "tenon/workflow/expression/expression.hpp"

namespace tenon::workflow {

AxisSet united(const AxisSet& left, const AxisSet& right);
AxisSet shared(const AxisSet& left, const AxisSet& right);
AxisSet without(const AxisSet& left, const AxisSet& right);

/// The cases of a node that agree with one's own on the `kept` axes.
struct Wait {
    NodeId node = 0;
    AxisSet kept;

    auto operator<=>(const Wait&) const = default;
};

/// All that some expressions can reach, also through the inputs of nested workflows. Each list is
/// sorted and has no repeats.
struct Usage {
    AxisSet axes;  ///< What the result varies over. An axis brings those that it depends on.
    std::vector<Wait> waits;
    std::vector<AxisSet> spans;  ///< What the operand of each gather varies over.
    AxisSet named_axes;          ///< Gathered or not.

    void add(const Usage& other);
};

}  // namespace tenon::workflow
