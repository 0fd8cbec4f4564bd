#include "tenon/workflow/cases/draft.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "tenon/workflow/expression/file_handle.hpp"
#include "tenon/workflow/expression/formatting.hpp"
#include "tenon/workflow/model/fields.hpp"
#include "tenon/workflow/model/policy_keys.hpp"

namespace tenon::workflow {
namespace {

/// Whether a case is to run, by its axes, its `needs` and its `if`.
Value admit_case(CaseEvaluator& evaluator, const NodeModel& node) {
    Value standing = evaluator.standing_on(node.axes());
    for (const Wait& wait : node.needed) {
        standing.worsen(evaluator.survey(wait, false));
    }

    for (const Template* condition : node.conditions) {
        if (standing.state() == Value::State::left_out) {
            break;
        }

        const Value truth = condition->holes.empty()
                                ? Value::view(condition->literal)
                                : evaluator.decide(condition->holes.front().expression, "`if`");
        if (truth.is_known() && !truth->get_bool()) {
            return Value::left_out("its condition is false: " + condition->condition_text());
        }
        standing.worsen(truth);
    }
    return standing;
}

void find_depends(CaseEvaluator& evaluator, const Template& part, Policy& policy,
                  FaultList& faults) {
    const FindSource find_source = evaluator.sources_of(part);
    for (std::size_t index = 0; index < policy.depends.size(); ++index) {
        std::string& path = policy.depends[index];
        const std::string pointer = fmt::format("/depends/{}", index);

        faults.noting({part.origin.document, &part.origin->nearest(pointer)}, [&] {
            if (!path.starts_with(registry::file_mark)) {
                path = find_source(pointer, path).path;
                return;
            }
            const FileHandle file = FileHandle::from(json::string(path));
            if (!file.is_source()) {
                throw Error("INVALID_VALUE", "`depends` takes sources, not the output of a node",
                            "list the output under `files`");
            }
            path = file.path;
        });
    }
}

void apply_filled_key(const std::string& key, const Template& part, json::value filled,
                      Policy& policy) {
    if (key != "depends" && holds_file(filled)) {
        refuse_file_as_text();
    }
    apply_policy(std::move(filled), part.origin, policy);
}

Policy evaluate_policy(CaseEvaluator& evaluator, const NodeModel& node, Value& standing,
                       FaultList& faults) {
    Policy policy = node.fixed_policy;
    bool has_filled_slurm = false;

    for (const auto& entry : node.policy_keys) {
        const std::string& key = entry.first;
        const Template& part = *entry.second;
        const bool is_slurm = key.starts_with(slurm_key);

        if (!part.holes.empty()) {
            faults.noting(part.holes.front().origin, [&] {
                apply_filled_key(key, part, evaluator.fill(part, standing, faults), policy);
            });
            faults.noting(node.origin, [&] { require_one_way_for_each_variable(policy); });
            has_filled_slurm = has_filled_slurm || is_slurm;
        } else if (is_slurm && has_filled_slurm) {
            // An inner map has the last word, also over an expression in an outer one.
            faults.noting([&] { apply_policy(part.literal, part.origin, policy); });
        }

        if (key == "depends") {
            find_depends(evaluator, part, policy, faults);
        }
    }
    return policy;
}

/// An axis goes by its name in its own document, so that renaming a node changes no key.
json::object each_values(const CaseEvaluator& evaluator, const CaseTable& cases,
                         const NodeModel& node) {
    AxisSet axes;
    for (const Dependency& axis : node.each) {
        axes = united(axes, {axis.on.id});
    }

    json::object values;
    for (const AxisId axis : evaluator.grid().known_among(axes)) {
        std::string name = evaluator.model().axes[axis].form->origin->key;
        while (values.contains(name)) {
            name.insert(0, "inner.");
        }
        const AxisEntry& entry = evaluator.grid()[axis].entries[evaluator.point()[axis]];
        values[name] = cases.without_handles(*entry.value);
    }
    return values;
}

/// A path becomes the source that it names.
void require_files(json::value& offer, const std::string& pointer, const FindSource& find_source) {
    if (json::array* items = offer.if_array()) {
        for (std::size_t index = 0; index < items->size(); ++index) {
            require_files((*items)[index], fmt::format("{}/{}", pointer, index), find_source);
        }
    } else if (is_text(offer)) {
        offer = FileHandle{.path = find_source(pointer, offer.get_string()).path}.to_value();
    } else if (!offer.is_null() && !holds_file(offer)) {
        throw Error("WRONG_TYPE", fmt::format("an output must be a file, not {}", kind_of(offer)),
                    "offer it under `values`");
    }
}

json::value checked_offer(CaseEvaluator& evaluator, const Template& part, json::value offer,
                          bool is_output) {
    if (is_output) {
        require_files(offer, "", evaluator.sources_of(part));
    } else if (holds_file(offer)) {
        throw Error("WRONG_TYPE", "a value cannot hold a file", "offer it under `outputs`");
    }
    return offer;
}

/// Blocked if an inner case failed, unless its own node allows that. Left out if all were.
Value survey_inner_cases(CaseEvaluator& evaluator, const NodeModel& holder) {
    Value failure;
    bool any_ran = false;
    for (const Wait& wait : holder.held) {
        const Value standing = evaluator.survey(wait, true);
        any_ran = any_ran || standing.state() != Value::State::left_out;
        if (standing.state() == Value::State::blocked &&
            !evaluator.model().nodes[wait.node].own_allowance) {
            failure.worsen(standing);
        }
    }
    return any_ran ? failure : Value::left_out("all its nodes were left out");
}

}  // namespace

Draft draft_step(CaseEvaluator& evaluator, const CaseTable& cases, const NodeModel& node) {
    Draft draft{.standing = admit_case(evaluator, node)};
    if (draft.standing.skips()) {
        return draft;
    }

    FaultList faults;
    json::value parameters = evaluator.fill(*node.with, draft.standing, faults);
    draft.step.policy = evaluate_policy(evaluator, node, draft.standing, faults);
    if (draft.standing.skips()) {
        return {.standing = std::move(draft.standing)};
    }

    faults.noting([&] {
        StagedFiles files = prepare_fields(node, parameters, evaluator.sources_of(*node.with));
        draft.step.inputs = std::move(files.inputs);
        draft.step.directories = std::move(files.directories);
        draft.unknown_files = std::move(files.unknown_names);
    });
    faults.throw_if_any();

    draft.step.parameters = std::move(parameters.as_object());
    draft.step.each = each_values(evaluator, cases, node);
    return draft;
}

NestedDraft draft_nested(CaseEvaluator& evaluator, const NodeModel& holder) {
    Value standing = admit_case(evaluator, holder);
    if (standing.skips()) {
        return {{std::move(standing)}};
    }

    Value inner = survey_inner_cases(evaluator, holder);
    if (inner.skips()) {
        const bool failed = inner.state() == Value::State::blocked;
        return {{std::move(inner), failed}};
    }

    // An input that was left out may have a fallback inside, but one that is blocked has none.
    for (const auto& [name, input] : holder.inner->inputs) {
        const Value given = evaluator.read_input(input);
        if (given.state() == Value::State::blocked) {
            return {{given}};
        }
    }

    Offers offers = evaluate_offers(evaluator, *holder.inner, standing);
    return {{std::move(standing)}, std::move(offers)};
}

Offers evaluate_offers(CaseEvaluator& evaluator, const Scope& scope, Value& absence) {
    FaultList faults;
    const auto evaluate_all = [&](const Templates& parts, bool is_output) {
        json::object offered;
        for (const auto& entry : parts) {
            const Template& part = *entry.second;
            faults.noting(part.origin, [&] {
                Value offer = evaluator.value_of(part);
                if (offer.is_known()) {
                    offered[entry.first] =
                        checked_offer(evaluator, part, std::move(offer).take(), is_output);
                } else if (offer.state() == Value::State::unknown) {
                    offered[entry.first] = registry::unknown_value();
                } else if (offer.state() == Value::State::blocked) {
                    absence.worsen(offer);
                }
            });
        }
        return offered;
    };

    Offers offers{evaluate_all(scope.outputs, true), evaluate_all(scope.values, false)};
    faults.throw_if_any();
    return offers;
}

}  // namespace tenon::workflow
