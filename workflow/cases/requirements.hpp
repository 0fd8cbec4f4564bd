#pragma once

#include <vector>

#include "tenon/workflow/cases/case_evaluator.hpp"

namespace tenon::workflow {

/// A placed fault for each `require` of the evaluator's case that `values` do not meet, or that
/// cannot be evaluated.
std::vector<Fault> find_unmet_requirements(CaseEvaluator& evaluator, const NodeModel& node,
                                           const json::object& values);

}  // namespace tenon::workflow
