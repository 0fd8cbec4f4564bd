#include "tenon/workflow/cases/batch_check.hpp"

#include <algorithm>

#include "tenon/registry/placeholder.hpp"
#include "tenon/workflow/cases/inspection.hpp"
#include "tenon/workflow/cases/labels.hpp"

namespace tenon::workflow {
namespace {

bool holds_unknown(const json::value& value) {
    if (const json::array* items = value.if_array()) {
        return std::ranges::any_of(*items, holds_unknown);
    }
    if (const json::object* members = value.if_object()) {
        return std::ranges::any_of(
            *members, [](const auto& member) { return holds_unknown(member.value()); });
    }
    return registry::is_unknown(value);
}

/// Of an answer about stand-ins, which may be what a fault or the name of a value comes from.
std::shared_ptr<const registry::Inspection> reliable_part(registry::Inspection answer) {
    if (!answer.faults.empty()) {
        return nullptr;
    }
    answer.found.value_names.reset();
    return std::make_shared<registry::Inspection>(std::move(answer));
}

class BatchCheck {
public:
    explicit BatchCheck(const CheckContext& context)
        : context_(context), evaluator_(context.model, context.grid, context.forecast) {}

    void check(std::span<CaseToCheck> batch) {
        steps_.reserve(batch.size());
        for (CaseToCheck& item : batch) {
            at_case(item, [&] { evaluate(item); });
        }
        for (auto& [route, questions] : questions_) {
            ask(*route, questions);
        }
        for (PendingStep& pending : steps_) {
            if (pending.item->faults.empty()) {
                at_case(*pending.item, [&] { conclude(pending); });
            }
        }
    }

private:
    struct PendingStep {
        CaseToCheck* item = nullptr;
        Draft draft;
        bool has_stand_ins = false;
        std::shared_ptr<const registry::Inspection> answer;
    };

    struct Questions {
        std::vector<SourcesRequest> requests;
        std::vector<PendingStep*> askers;
    };

    const NodeModel& node_of(const CaseToCheck& item) const {
        return context_.model.nodes[item.node];
    }

    Prospect& prospect_of(const CaseToCheck& item) const {
        return context_.forecast.at(item.node, item.index);
    }

    /// A stand-in has none.
    VertexId vertex_of(const CaseToCheck& item) const {
        const NodeCases& cases = context_.cases.of(item.node);
        return cases.space == nullptr ? no_vertex : cases.vertices[item.index];
    }

    template <class Work>
    void at_case(CaseToCheck& item, const Work& work) {
        evaluator_.move_to(context_.forecast.space_of(item.node), item.index);
        try {
            work();
        } catch (const Error& error) {
            note(item, error);
        }
    }

    /// The evaluator stands at the case.
    void note(CaseToCheck& item, const Error& error) const {
        const NodeModel& node = node_of(item);
        for (const Fault& fault : error.faults()) {
            item.faults.push_back(blaming_stray_cell(node, placed_at_node(node, fault)));
            item.faults.back().node =
                case_id(context_.model, context_.grid, node, context_.forecast.space_of(item.node),
                        evaluator_.point());
        }
    }

    Fault blaming_stray_cell(const NodeModel& node, Fault fault) const {
        for (const AxisId axis : node.usage.named_axes) {
            for (const auto& [column, sentence] : context_.grid[axis].text_columns) {
                if (fault.code == "WRONG_TYPE" && fault.excerpt.find(column) != std::string::npos) {
                    fault.hint = sentence;
                }
            }
        }
        return fault;
    }

    Prospect::Kind kind_for(const CaseToCheck& item, const Value& standing) const {
        if (standing.state() == Value::State::left_out) {
            return Prospect::Kind::left_out;
        }
        const bool is_certain = standing.is_known() && vertex_of(item) != no_vertex;
        return is_certain ? Prospect::Kind::certain : Prospect::Kind::uncertain;
    }

    void evaluate(CaseToCheck& item) {
        const NodeModel& node = node_of(item);
        if (node.is_faulty) {
            return;
        }
        if (node.inner != nullptr) {
            evaluate_nested(item);
            return;
        }

        Draft draft = draft_step(evaluator_, context_.cases, node);
        if (draft.standing.skips()) {
            prospect_of(item).kind = kind_for(item, draft.standing);
            return;
        }
        add_question(node, steps_.emplace_back(PendingStep{&item, std::move(draft)}));
    }

    void evaluate_nested(const CaseToCheck& item) {
        NestedDraft draft = draft_nested(evaluator_, node_of(item));
        Prospect& prospect = prospect_of(item);
        prospect.kind = kind_for(item, draft.standing.value);
        prospect.offers = std::make_unique<Offers>(std::move(draft.offers));

        if (!draft.standing.value.skips()) {
            registry::Inspection offered{.has_values = true};
            offered.found.value_names = names_in(node_of(item).inner->values);
            check_requirements(node_of(item), &offered);
        }
    }

    void add_question(const NodeModel& node, PendingStep& pending) {
        json::object& parameters = pending.draft.step.parameters;
        SourcesRequest request{.inputs =
                                   inputs_to_inspect(context_.model, node, pending.draft, {})};

        pending.has_stand_ins = !pending.draft.standing.is_known() && holds_unknown(parameters);
        if (pending.has_stand_ins) {
            json::value completed = parameters;
            if (node.route->schema() == nullptr ||
                !node.route->schema()->fill_stand_ins(completed)) {
                return;
            }
            request.parameters = std::move(completed.as_object());
        } else {
            // They are lent, which spares a copy for each case.
            request.parameters = std::move(parameters);
        }

        Questions& questions = questions_[node.route];
        questions.requests.push_back(std::move(request));
        questions.askers.push_back(&pending);
    }

    void ask(const registry::Route& route, Questions& questions) {
        std::vector<std::shared_ptr<const registry::Inspection>> answers;
        try {
            answers = context_.caller.inspect(route, questions.requests);
        } catch (const Error& error) {
            const registry::Inspection refusal{.faults = error.faults()};
            answers.assign(questions.requests.size(),
                           std::make_shared<registry::Inspection>(refusal));
        }

        for (std::size_t index = 0; index < answers.size(); ++index) {
            PendingStep& pending = *questions.askers[index];
            if (pending.has_stand_ins) {
                pending.answer = reliable_part(*answers[index]);
            } else {
                pending.draft.step.parameters = std::move(questions.requests[index].parameters);
                pending.answer = std::move(answers[index]);
            }
        }
    }

    void conclude(PendingStep& pending) {
        const CaseToCheck& item = *pending.item;
        Step& step = pending.draft.step;
        if (pending.answer) {
            take_inspection(context_.model, node_of(item), std::move(pending.answer), step);
        }

        Prospect& prospect = prospect_of(item);
        prospect.kind = kind_for(item, pending.draft.standing);
        prospect.inspection = step.inspection;

        FaultList faults;
        faults.noting([&] { check_requirements(node_of(item), step.inspection.get()); });
        if (context_.visit && vertex_of(item) != no_vertex) {
            try {
                context_.visit(vertex_of(item), step, prospect.kind == Prospect::Kind::certain);
            } catch (const Error& error) {
                faults.add(error.faults());
            }
        }
        faults.throw_if_any();
    }

    void check_requirements(const NodeModel& node, const registry::Inspection* inspection) {
        evaluator_.own_values = [&node, inspection](const Expression& reference) {
            return forecast_value(node, inspection, reference);
        };

        FaultList faults;
        for (const Template* requirement : node.requirements) {
            for (const Hole& hole : requirement->holes) {
                faults.noting([&] { evaluator_.decide(hole.expression, "`require`"); });
            }
        }
        faults.throw_if_any();
    }

    const CheckContext& context_;
    CaseEvaluator evaluator_;
    std::vector<PendingStep> steps_;
    std::map<const registry::Route*, Questions> questions_;
};

}  // namespace

void check_batch(const CheckContext& context, std::span<CaseToCheck> batch) {
    BatchCheck(context).check(batch);
}

}  // namespace tenon::workflow
