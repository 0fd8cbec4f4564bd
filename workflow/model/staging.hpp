#pragma once

#include <string>
#include <vector>

#include "tenon/workflow/model/model.hpp"
#include "tenon/workflow/step.hpp"

namespace tenon::workflow {

/// The files that the fields of a case name.
struct StagedFiles {
    std::vector<Input> inputs;
    std::vector<std::string> directories;    ///< Of lists with no file.
    std::vector<std::string> unknown_names;  ///< Of files that are not known yet.
};

/// Replaces the value of each marked file field with the name that it is staged under. Faults go
/// to `faults`, placed below `origin`.
StagedFiles stage_files(json::value& parameters, const std::vector<registry::MarkedField>& marked,
                        Origin origin, const FindSource& find_source, FaultList& faults);

}  // namespace tenon::workflow
