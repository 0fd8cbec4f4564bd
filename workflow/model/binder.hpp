#pragma once

#include "tenon/workflow/model/model.hpp"

namespace tenon::workflow {

/// Parses the holes of every template, ties their names to definitions, and lists each template's
/// dependencies. Every document must have been read.
void bind_templates(Model& model, FaultList& faults);

}  // namespace tenon::workflow
