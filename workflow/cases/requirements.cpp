#include "tenon/workflow/cases/requirements.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "tenon/workflow/expression/file_handle.hpp"

namespace tenon::workflow {
namespace {

/// Adds "<name> is <value>" for each name or call that the expression compares or calculates with.
void describe_terms(CaseEvaluator& evaluator, const Expression& expression,
                    std::vector<std::string>& terms) {
    using enum Expression::Kind;
    if (expression.kind != index && expression.kind < call) {
        for (const Expression& operand : expression.operands) {
            describe_terms(evaluator, operand, terms);
        }
        return;
    }

    // The condition itself may never have reached a term that has a fault.
    FaultList ignored;
    ignored.noting([&] {
        const Value value = evaluator.evaluate(expression);
        const std::string term = fmt::format("{} is {}", expression.text(), shown(*value));
        if (value.is_known() && std::ranges::find(terms, term) == terms.end()) {
            terms.push_back(term);
        }
    });
}

void require_met(CaseEvaluator& evaluator, const Template& requirement) {
    const Expression* expression =
        requirement.holes.empty() ? nullptr : &requirement.holes.front().expression;
    const Value truth = expression != nullptr ? evaluator.decide(*expression, "`require`")
                                              : Value::view(requirement.literal);
    if (truth.is_known() && truth->get_bool()) {
        return;
    }

    std::vector<std::string> causes;
    if (!truth.is_known()) {
        causes.push_back(truth.reason());
    } else if (expression != nullptr) {
        describe_terms(evaluator, *expression, causes);
    }
    throw Error("REQUIREMENT_UNMET",
                fmt::format("the requirement {} is not met{}{}", requirement.condition_text(),
                            causes.empty() ? "" : ": ", fmt::join(causes, ", ")),
                "`allow_failure` lets such cases fail, and ok() gathers the others");
}

}  // namespace

std::vector<Fault> find_unmet_requirements(CaseEvaluator& evaluator, const NodeModel& node,
                                           const json::object& values) {
    evaluator.own_values = [&](const Expression& reference) {
        return read_values(node, values, reference);
    };

    FaultList faults;
    for (const Template* requirement : node.requirements) {
        faults.noting(requirement->origin, [&] { require_met(evaluator, *requirement); });
    }
    return faults.faults();
}

}  // namespace tenon::workflow
