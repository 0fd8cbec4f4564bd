#pragma once

#include "tenon/workflow/cases/batch_check.hpp"

namespace tenon::workflow {

/// Checks every case and stand-in, each after its producers, and the expressions of the axes that
/// are not known yet. The faults are the same for any number of threads.
void check_cases(const Model& model, Grid& grid, const CaseTable& cases,
                 registry::RouteCaller& caller, int threads, const VisitStep& visit,
                 FaultList& faults);

}  // namespace tenon::workflow
