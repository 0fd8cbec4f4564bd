#include "tenon/workflow/cases/case_evaluator.hpp"

#include <algorithm>

#include "tenon/workflow/cases/cell_tracer.hpp"

namespace tenon::workflow {

void CaseEvaluator::move_to(const Space& space, std::size_t index) {
    if (space_ != nullptr && space_ != &space) {
        for (const AxisId axis : space_->axes()) {
            point_[axis] = no_entry;
        }
    }
    space_ = &space;
    space.place(index, point_);
}

Value CaseEvaluator::standing_on(const AxisSet& axes) const {
    Value absence;
    for (const AxisId axis : axes) {
        absence.worsen(read_axis(axis));
    }
    return absence;
}

json::value CaseEvaluator::fill(const Template& part, Value& absence, FaultList& faults) {
    json::value filled = part.literal;
    for (const Hole& hole : part.holes) {
        // What varies as much as the case itself is of no use to another case.
        const bool is_shared = hole.expression.free.size() < space_->axes().size();

        Value value = Value::unknown();
        faults.noting(
            [&] { value = is_shared ? evaluate(hole.expression) : compute(hole.expression); });
        absence.worsen(value);
        if (value.is_known()) {
            filled.at_pointer(hole.pointer) = std::move(value).take();
        }
    }
    return filled;
}

Value CaseEvaluator::value_of(const Template& part) {
    if (part.holes.empty()) {
        return Value::view(part.literal);
    }

    Value absence;
    FaultList faults;
    json::value filled = fill(part, absence, faults);
    if (!absence.skips()) {
        faults.throw_if_any();
    }
    return absence.is_known() ? Value(std::move(filled)) : absence;
}

FindSource CaseEvaluator::sources_of(const Template& part) {
    return [this, tracer = CellTracer(*this, part)](
               std::string_view pointer, std::string_view path) mutable -> const Source& {
        return model_.sources.require(tracer.folder_at(pointer), path);
    };
}

Value CaseEvaluator::survey(const Wait& wait, bool own_failures) {
    const auto look_at_all = [&] {
        Value worst;
        Value left_out;
        bool has_other = false;

        const bool complete =
            for_each_known(without(model_.nodes[wait.node].axes(), wait.kept), [&] {
                const Standing standing = ledger_.standing(wait.node, point_);
                if (standing.value.state() == Value::State::left_out) {
                    left_out.worsen(standing.value);
                    return;
                }
                has_other = true;
                if (standing.failed || !own_failures) {
                    worst.worsen(standing.value);
                }
            });

        if (!complete) {
            return Value::unknown();
        }
        return has_other ? worst : left_out;
    };

    const bool is_one_case = wait.kept == model_.nodes[wait.node].axes();
    return is_one_case ? look_at_all()
                       : ledger_.memo().recall(&wait, wait.kept, point_, look_at_all);
}

Value CaseEvaluator::read(const Expression& expression) {
    switch (expression.kind) {
        case Expression::Kind::gather:
            return gather(expression);
        case Expression::Kind::input:
            return read_input(expression.target);
        case Expression::Kind::axis:
            return read_axis(expression.target);
        case Expression::Kind::own_values:
            return own_values(expression);
        default:
            return ledger_.read(expression, point_);
    }
}

Value CaseEvaluator::recall(const Expression& expression) {
    return ledger_.memo().recall(&expression, expression.free, point_,
                                 [&] { return compute(expression); });
}

Value CaseEvaluator::read_axis(AxisId axis) const {
    if (point_[axis] == no_entry) {
        return Value::unknown();
    }
    return grid_[axis].entries[point_[axis]].value.viewed();
}

Value CaseEvaluator::read_input(InputId id) {
    const InputModel& input = model_.inputs[id];
    if (input.binding == nullptr) {
        return Value::view_or_unknown(input.value);
    }

    const Template& binding = *input.binding;
    return ledger_.memo().recall(&binding, binding.usage->axes, point_, [&] {
        Value given = value_of(binding);
        if (!given.is_known()) {
            return given;
        }
        return Value(
            input.declaration->admit(std::move(given).take(), binding.origin, sources_of(binding)));
    });
}

/// Visits the combinations of those axes that are known. False if some are not.
bool CaseEvaluator::for_each_known(const AxisSet& axes, const std::function<void()>& visit) {
    const AxisSet known = grid_.known_among(axes);
    grid_.for_each(model_.in_case_order(known), point_, visit);
    return known.size() == axes.size();
}

bool CaseEvaluator::for_each_item(const Expression& gather,
                                  const std::function<void(Value)>& visit) {
    return for_each_known(gather.gathered, [&] {
        if (!passes_guards(gather)) {
            return;
        }

        // An axis that could not be had counts even if the operand only asks for a status.
        Value standing = standing_on(gather.gathered);
        visit(standing.skips() ? std::move(standing) : evaluate(gather.operands.front()));
    });
}

Value CaseEvaluator::gather(const Expression& expression) {
    const bool is_tolerant = expression.name == "ok";

    json::array items;
    ResultSize size;
    Value absence;
    const bool complete = for_each_item(expression, [&](Value item) {
        if (item.is_known()) {
            size.add(*item);
            items.push_back(std::move(item).take());
        } else if (item.state() != Value::State::left_out && !is_tolerant) {
            absence.worsen(item);
        }
    });

    if (!complete || (is_tolerant && ledger_.is_forecast())) {
        return Value::unknown();
    }
    return absence.is_known() ? Value(std::move(items)) : absence;
}

bool CaseEvaluator::passes_guards(const Expression& gather) const {
    return std::ranges::all_of(gather.guards, [this](const Guard& guard) {
        const Value standing = ledger_.standing(guard.node, point_).value;
        return !standing.skips() || (guard.in_branch && standing.state() == Value::State::left_out);
    });
}

}  // namespace tenon::workflow
