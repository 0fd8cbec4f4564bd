#pragma once

#include <string>
#include <vector>

#include "tenon/workflow/cases/case_evaluator.hpp"
#include "tenon/workflow/cases/case_table.hpp"

// Evaluating a case, before the run or during it. The evaluator stands at the case, and faults are
// placed.

namespace tenon::workflow {

/// The step of a route's case, as far as it is known, before its route has seen it.
struct Draft {
    Value standing;  ///< Null if all is known. If it skips, the rest is empty.
    Step step;
    std::vector<std::string> unknown_files;
};

Draft draft_step(CaseEvaluator& evaluator, const CaseTable& cases, const NodeModel& node);

/// The same for the node that holds a workflow.
struct NestedDraft {
    Standing standing;  ///< Failed if an inner case did.
    Offers offers;
};

NestedDraft draft_nested(CaseEvaluator& evaluator, const NodeModel& holder);

/// What a document offers. An offer that is blocked worsens `absence`.
Offers evaluate_offers(CaseEvaluator& evaluator, const Scope& scope, Value& absence);

}  // namespace tenon::workflow
