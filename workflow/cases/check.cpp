#include "tenon/workflow/cases/check.hpp"

#include <algorithm>

#include "tenon/sdk/parallel.hpp"
#include "tenon/workflow/cases/draft.hpp"

namespace tenon::workflow {
namespace {

constexpr std::size_t cases_in_batch = 256;
constexpr std::size_t cases_in_round = 32 * cases_in_batch;

/// A fault costs far more than a sound case, and further ones would only say the same.
constexpr std::size_t enough_faulty_cases = 100;

/// The selected nodes, in groups whose members wait only for earlier groups.
std::vector<std::vector<NodeId>> nodes_by_level(const Model& model) {
    std::vector<std::vector<NodeId>> levels;
    std::vector<std::size_t> level_of(model.nodes.size());

    for (const Definition definition : model.order) {
        if (definition.kind != Definition::Kind::node ||
            model.nodes[definition.id].listed == nullptr) {
            continue;
        }

        std::size_t& level = level_of[definition.id];
        for (const Wait& wait : model.nodes[definition.id].usage.waits) {
            level = std::max(level, level_of[wait.node] + 1);
        }
        levels.resize(std::max(levels.size(), level + 1));
        levels[level].push_back(definition.id);
    }
    return levels;
}

/// Checks cases in rounds of batches. Between rounds it gives up on a node with enough faults.
class RoundsOfChecks {
public:
    RoundsOfChecks(const CheckContext& context, int threads, FaultList& faults)
        : context_(context),
          threads_(threads),
          faults_(faults),
          faulty_cases_(context.model.nodes.size()) {}

    void check_level(const std::vector<NodeId>& nodes) {
        for (const NodeId node : nodes) {
            const NodeCases& cases = context_.cases.of(node);
            const std::size_t count = context_.forecast.space_of(node).size();

            for (std::uint32_t index = 0;
                 index < count && faulty_cases_[node] < enough_faulty_cases; ++index) {
                if (cases.space == nullptr || cases.vertices[index] != no_vertex) {
                    round_.push_back({node, index});
                }
                if (round_.size() == cases_in_round) {
                    check_round();
                }
            }
        }
        check_round();
    }

private:
    void check_round() {
        const std::size_t batches = (round_.size() + cases_in_batch - 1) / cases_in_batch;
        parallel_for(batches, threads_, [this](std::size_t batch) {
            const std::span<CaseToCheck> rest = std::span(round_).subspan(batch * cases_in_batch);
            check_batch(context_, rest.first(std::min(rest.size(), cases_in_batch)));
        });

        for (const CaseToCheck& checked : round_) {
            faults_.add(checked.faults);
            faulty_cases_[checked.node] += checked.faults.empty() ? 0 : 1;
        }
        round_.clear();
    }

    const CheckContext& context_;
    int threads_;
    FaultList& faults_;
    std::vector<std::size_t> faulty_cases_;
    std::vector<CaseToCheck> round_;
};

/// Evaluates what belongs to no node at each known combination of `axes`, until it has a fault.
void check_apart(const CheckContext& context, Grid& grid, const AxisSet& axes, FaultList& faults,
                 const std::function<void(CaseEvaluator&)>& evaluate) {
    const Space& space = grid.space(grid.known_among(axes));
    CaseEvaluator evaluator(context.model, grid, context.forecast);

    faults.noting([&] {
        for (std::size_t index = 0; index < space.size(); ++index) {
            evaluator.move_to(space, index);
            evaluate(evaluator);
        }
    });
}

}  // namespace

void check_cases(const Model& model, Grid& grid, const CaseTable& cases,
                 registry::RouteCaller& caller, int threads, const VisitStep& visit,
                 FaultList& faults) {
    Forecast forecast(model, grid, cases);
    const CheckContext context{model, grid, cases, forecast, caller, visit};

    RoundsOfChecks rounds(context, threads, faults);
    for (const std::vector<NodeId>& level : nodes_by_level(model)) {
        rounds.check_level(level);
    }

    for (AxisId id = 0; id < model.axes.size(); ++id) {
        const AxisModel& axis = model.axes[id];
        if (axis.selected && !grid[id].known) {
            check_apart(context, grid, axis.parents(), faults,
                        [&](CaseEvaluator& evaluator) { evaluator.value_of(*axis.form); });
        }
    }
    check_apart(context, grid, model.offered_axes(), faults, [&](CaseEvaluator& evaluator) {
        Value absence;
        evaluate_offers(evaluator, model.scopes.front(), absence);
    });

    // Last, so that of two equal faults the one that names a case is kept.
    faults.add(model.field_faults.faults());
}

}  // namespace tenon::workflow
