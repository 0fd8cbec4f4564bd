#pragma once

#include "tenon/workflow/model/model.hpp"

namespace tenon::workflow {

/// Works out what each expression, axis and node varies over and waits for. The model must be
/// bound and ordered.
void analyse_usage(Model& model, FaultList& faults);

}  // namespace tenon::workflow
