#include "tenon/workflow/cases/expansion.hpp"

#include <algorithm>

#include "tenon/workflow/cases/wanted_cases.hpp"

namespace tenon::workflow {

Expansion::Expansion(const Model& model, Grid& grid, CaseTable& cases)
    : model_(model), grid_(grid), cases_(cases), builder_(model, grid, cases) {
    for (const Definition definition : model.order) {
        if (definition.kind == Definition::Kind::node &&
            model.nodes[definition.id].listed != nullptr) {
            nodes_.push_back(definition.id);
        }
    }
    for (AxisId axis = 0; axis < model.axes.size(); ++axis) {
        if (model.axes[axis].selected) {
            axes_.push_back(axis);
        }
    }
}

void Expansion::start(FaultList& faults) {
    while (expand_axes(faults)) {
    }
    expand_nodes(faults);

    // An axis may wait only for nodes that turn out to have no case.
    proceed(faults);
    started_ = true;
}

void Expansion::proceed(FaultList& faults) {
    while (expand_axes(faults)) {
        expand_nodes(faults);
    }
}

template <class Work>
bool Expansion::attempt(AxisId axis, FaultList& faults, const Work& work) {
    if (faults.noting(work)) {
        return true;
    }

    if (started_) {
        builder_.block(axis);
    } else if (faults.faults().back().code == "LIMIT_EXCEEDED") {
        faults.add(model_.field_faults.faults());
        faults.throw_if_any();
    }
    return false;
}

/// False if no axis was ready.
bool Expansion::expand_axes(FaultList& faults) {
    const auto rest =
        std::ranges::stable_partition(axes_, [this](AxisId axis) { return !is_ready(axis); });
    const std::vector<AxisId> ready(rest.begin(), rest.end());
    axes_.erase(rest.begin(), rest.end());

    std::vector<AxisId> counted;
    for (const AxisId axis : ready) {
        if (attempt(axis, faults, [&] { builder_.count(axis); })) {
            counted.push_back(axis);
        }
    }
    for (const AxisId axis : counted) {
        attempt(axis, faults, [&] { builder_.build(axis); });
    }
    return !ready.empty();
}

void Expansion::expand_nodes(FaultList& faults) {
    std::vector<bool> is_waiting(model_.nodes.size());
    std::vector<NodeId> ready;
    std::vector<NodeId> later;
    for (const NodeId node : nodes_) {
        const Usage& usage = model_.nodes[node].usage;
        is_waiting[node] =
            !knows_axes_of(usage) || std::ranges::any_of(usage.waits, [&](const Wait& wait) {
                return is_waiting[wait.node];
            });
        (is_waiting[node] ? later : ready).push_back(node);
    }
    nodes_ = std::move(later);

    auto wanted = find_wanted_cases(model_, grid_, ready, nodes_, faults);
    for (const NodeId node : ready) {
        cases_.add_node(node, wanted[node]);
    }
}

bool Expansion::knows_axes_of(const Usage& usage) const {
    return grid_.knows(usage.axes) && std::ranges::all_of(usage.spans, [this](const AxisSet& span) {
               return grid_.knows(span);
           });
}

bool Expansion::is_ready(AxisId axis) const {
    const Usage& usage = *model_.axes[axis].form->usage;
    return knows_axes_of(usage) && std::ranges::all_of(usage.waits, [this](const Wait& wait) {
               return cases_.of(wait.node).space != nullptr && cases_.of(wait.node).unfinished == 0;
           });
}

}  // namespace tenon::workflow
