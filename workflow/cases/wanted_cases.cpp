#include "tenon/workflow/cases/wanted_cases.hpp"

#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include "tenon/workflow/cases/labels.hpp"

namespace tenon::workflow {
namespace {

using WantedCases = std::map<NodeId, std::vector<bool>>;

void mark_named_cases(const Model& model, Grid& grid, NodeId node, std::vector<bool>& wanted,
                      FaultList& faults) {
    const Space& space = grid.space(model.nodes[node].axes());
    std::vector<std::string> ids;
    ids.reserve(space.size());

    Point point = grid.blank_point();
    for (std::size_t index = 0; index < space.size(); ++index) {
        space.place(index, point);
        ids.push_back(case_id(model, grid, model.nodes[node], space, point));
    }

    for (const std::string& id : model.wanted_cases.at(node)) {
        const auto found = std::ranges::find(ids, id);
        if (found != ids.end()) {
            wanted[static_cast<std::size_t>(found - ids.begin())] = true;
        } else {
            faults.noting([&] {
                refuse_name("UNKNOWN_NAME", fmt::format("--only: there is no case '{}'", id), id,
                            ids);
            });
        }
    }
}

/// Marks the cases of the producer that a wanted case of the consumer waits for.
void mark_producer(const Model& model, Grid& grid, NodeId consumer, const Wait& wait,
                   WantedCases& wanted) {
    const Space& kept = grid.space(wait.kept);
    std::vector<bool> needed(kept.size());
    Point point = grid.blank_point();

    const Space& consumer_space = grid.space(model.nodes[consumer].axes());
    for (std::size_t index = 0; index < consumer_space.size(); ++index) {
        if (wanted[consumer][index]) {
            consumer_space.place(index, point);
            needed[kept.index_of(point)] = true;
        }
    }

    const Space& producer_space = grid.space(model.nodes[wait.node].axes());
    for (std::size_t index = 0; index < producer_space.size(); ++index) {
        producer_space.place(index, point);
        if (needed[kept.index_of(point)]) {
            wanted[wait.node][index] = true;
        }
    }
}

}  // namespace

WantedCases find_wanted_cases(const Model& model, Grid& grid, const std::vector<NodeId>& nodes,
                              const std::vector<NodeId>& later, FaultList& faults) {
    WantedCases wanted;
    if (model.wanted_cases.empty()) {
        return wanted;
    }

    for (const NodeId node : nodes) {
        const NodeModel& declared = model.nodes[node];
        wanted[node].assign(grid.space(declared.axes()).size(), declared.wanted_whole);
        if (model.wanted_cases.contains(node)) {
            mark_named_cases(model, grid, node, wanted[node], faults);
        }
    }

    const auto want_all_of = [&](const Usage& usage) {
        for (const Wait& wait : usage.waits) {
            if (wanted.contains(wait.node)) {
                wanted[wait.node].assign(wanted[wait.node].size(), true);
            }
        }
    };
    for (const NodeId node : later) {
        want_all_of(model.nodes[node].usage);
    }
    for (const AxisModel& axis : model.axes) {
        if (axis.selected) {
            want_all_of(*axis.form->usage);
        }
    }

    for (const NodeId node : nodes | std::views::reverse) {
        for (const Wait& wait : model.nodes[node].usage.waits) {
            if (wanted.contains(wait.node)) {
                mark_producer(model, grid, node, wait, wanted);
            }
        }
    }
    return wanted;
}

}  // namespace tenon::workflow
