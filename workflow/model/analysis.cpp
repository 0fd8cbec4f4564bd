#include "tenon/workflow/model/analysis.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace tenon::workflow {
namespace {

/// Whether an operand is evaluated only when others allow, or may be left out.
bool is_branch(const Expression& holder, std::size_t operand) {
    using enum Expression::Kind;
    return holder.kind == fallback || (holder.kind == choice && operand != 1) ||
           ((holder.kind == conjunction || holder.kind == disjunction) && operand > 0);
}

/// The nodes that an expression names outside any gather of its own.
void collect_guards(const Expression& expression, bool in_branch, std::vector<Guard>& guards) {
    using enum Expression::Kind;
    if (expression.kind == status || expression.kind == outputs || expression.kind == values) {
        guards.push_back({expression.target, in_branch});
    } else if (expression.kind != gather) {
        for (std::size_t at = 0; at < expression.operands.size(); ++at) {
            collect_guards(expression.operands[at], in_branch || is_branch(expression, at), guards);
        }
    }
}

struct Cost {
    bool may_walk_a_list = false;
    bool reads_own_values = false;
};

/// Marks the costly parts that vary over fewer axes than what holds them, such as the divisor of
/// `x / max(all(x))`. Evaluating those again for each case would take quadratic time.
Cost mark_remembered(Expression& expression, std::size_t outer_axis_count) {
    using enum Expression::Kind;

    const bool may_take_column = expression.kind == index && expression.operands[0].kind != axis;
    Cost cost{
        .may_walk_a_list = expression.kind == gather || expression.kind == call || may_take_column,
        .reads_own_values = expression.kind == own_values};
    const std::size_t axis_count = expression.free.size() + expression.gathered.size();
    for (Expression& operand : expression.operands) {
        const Cost inner = mark_remembered(operand, axis_count);
        cost.may_walk_a_list |= inner.may_walk_a_list;
        cost.reads_own_values |= inner.reads_own_values;
    }

    expression.remembered =
        cost.may_walk_a_list && !cost.reads_own_values && expression.free.size() < outer_axis_count;
    return cost;
}

class UsageAnalysis {
public:
    UsageAnalysis(Model& model, FaultList& faults) : model_(model), faults_(faults) {}

    void analyse(Definition definition) {
        if (definition.kind == Definition::Kind::node) {
            analyse_node(model_.nodes[definition.id]);
        } else if (definition.kind == Definition::Kind::axis) {
            usage_of(*model_.axes[definition.id].form);
        } else if (Template* binding = model_.inputs[definition.id].binding) {
            usage_of(*binding);
        }
    }

    const Usage& usage_of(Template& part) {
        if (!part.usage) {
            Usage& whole = part.usage.emplace();
            for (Hole& hole : part.holes) {
                whole.add(usage_of(hole.expression, *part.scope));
                mark_remembered(hole.expression, SIZE_MAX);
            }
        }
        return *part.usage;
    }

private:
    using Kind = Expression::Kind;

    void analyse_node(NodeModel& node) {
        for (Template* part : model_.templates_of(node)) {
            node.usage.add(usage_of(*part));
        }
        for (const Dependency& axis : node.each) {
            node.usage.add(usage_of_axis(axis.on.id));
        }

        const auto wait_for = [&](NodeId other) {
            Wait wait{other, shared(model_.nodes[other].axes(), node.axes())};
            node.usage.add({.waits = {wait}});
            return wait;
        };
        for (const Dependency& other : node.needs) {
            node.needed.push_back(wait_for(other.on.id));
        }
        if (node.inner != nullptr) {
            for (const auto& [name, other] : node.inner->nodes) {
                node.held.push_back(wait_for(other));
            }
        }
    }

    Usage usage_of_axis(AxisId axis) const {
        return {.axes = united(model_.axes[axis].parents(), {axis}), .named_axes = {axis}};
    }

    Usage usage_of(Expression& expression, const Scope& scope) {
        Usage usage;
        if (expression.kind == Kind::gather) {
            usage = usage_of_gather(expression, scope);
        } else if (expression.kind == Kind::axis) {
            usage = usage_of_axis(expression.target);
        } else if (expression.kind == Kind::input) {
            const Template* binding = model_.inputs[expression.target].binding;
            usage = binding != nullptr ? *binding->usage : Usage();
        } else if (expression.kind > Kind::axis && expression.kind != Kind::own_values) {
            usage.axes = model_.nodes[expression.target].axes();
            usage.waits = {{expression.target, usage.axes}};
        } else {
            for (Expression& operand : expression.operands) {
                usage.add(usage_of(operand, scope));
            }
        }
        expression.free = usage.axes;
        return usage;
    }

    Usage usage_of_gather(Expression& gather, const Scope& scope) {
        Usage usage = usage_of(gather.operands.front(), scope);
        gather.gathered = gathered_axes(gather, scope);
        if (gather.name == "ok") {
            collect_guards(gather.operands.front(), false, gather.guards);
        }

        usage.add({.spans = {usage.axes}});
        usage.axes = without(usage.axes, gather.gathered);
        for (Wait& wait : std::exchange(usage.waits, {})) {
            usage.add({.waits = {{wait.node, without(wait.kept, gather.gathered)}}});
        }
        return usage;
    }

    /// Gathering over an axis also gathers over those that depend on it.
    AxisSet gathered_axes(const Expression& gather, const Scope& scope) {
        const AxisSet& varying = gather.operands.front().free;

        AxisSet chosen;
        for (const Expression& axis : std::span(gather.operands).subspan(1)) {
            if (require_gatherable(gather, axis)) {
                chosen = united(chosen, {axis.target});
            }
        }

        AxisSet gathered;
        std::ranges::copy_if(varying, std::back_inserter(gathered), [&](AxisId axis) {
            if (gather.operands.size() == 1) {
                return axis >= scope.first_axis && axis < scope.end_axis;
            }
            return !shared(usage_of_axis(axis).axes, chosen).empty();
        });
        return gathered;
    }

    bool require_gatherable(const Expression& gather, const Expression& axis) {
        const Expression& operand = gather.operands.front();
        Fault fault{.code = "INVALID_EXPRESSION"};
        if (axis.kind != Kind::axis) {
            fault.message =
                fmt::format("after what it gathers, {}() takes only axes", *gather.name);
            fault.hint =
                fmt::format("write {0}(x, axes.name), or {0}({{a: x, b: y}})", *gather.name);
        } else if (!std::ranges::binary_search(operand.free, axis.target)) {
            fault.message = fmt::format("{} does not vary over {}", operand.text(), axis.text());
            fault.hint = "a node varies over the axes that it uses, and those in its `each`";
        } else {
            return true;
        }
        faults_.add(axis.placed(std::move(fault)));
        return false;
    }

    Model& model_;
    FaultList& faults_;
};

void rank_axes(Model& model) {
    // An axis has more parents than any of its parents has.
    const auto parent_count = [&](AxisId axis) { return model.axes[axis].parents().size(); };

    std::size_t next_rank = 1;
    for (AxisId axis = 0; axis < model.axes.size(); ++axis) {
        std::vector<AxisId> family = united(model.axes[axis].parents(), {axis});
        std::ranges::stable_sort(family, {}, parent_count);
        for (const AxisId member : family) {
            if (model.axes[member].rank == 0) {
                model.axes[member].rank = next_rank++;
            }
        }
    }
}

}  // namespace

void analyse_usage(Model& model, FaultList& faults) {
    UsageAnalysis analysis(model, faults);
    for (const Definition definition : model.order) {
        analysis.analyse(definition);
    }

    // What the top document offers belongs to no node.
    for (Template& part : model.templates) {
        analysis.usage_of(part);
    }
    rank_axes(model);
}

}  // namespace tenon::workflow
