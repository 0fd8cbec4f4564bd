#pragma once

#include <vector>

#include "tenon/workflow/cases/axis_builder.hpp"

namespace tenon::workflow {

/// Turns axes into values and nodes into cases, each as soon as what it needs is there.
class Expansion {
public:
    Expansion(const Model& model, Grid& grid, CaseTable& cases);

    /// Expands all that needs no results. An axis that has a fault stays unknown, and a limit is
    /// thrown at once.
    void start(FaultList& faults);

    /// Goes on after the last case of a node has finished. An axis that has a fault is blocked.
    void proceed(FaultList& faults);

    /// In dependency order.
    const std::vector<NodeId>& waiting_nodes() const { return nodes_; }

    const AxisReader& reader() const { return builder_.reader(); }

private:
    bool expand_axes(FaultList& faults);
    void expand_nodes(FaultList& faults);
    bool knows_axes_of(const Usage& usage) const;
    bool is_ready(AxisId axis) const;

    template <class Work>
    bool attempt(AxisId axis, FaultList& faults, const Work& work);

    const Model& model_;
    Grid& grid_;
    CaseTable& cases_;
    AxisBuilder builder_;
    std::vector<AxisId> axes_;
    std::vector<NodeId> nodes_;
    bool started_ = false;
};

}  // namespace tenon::workflow
