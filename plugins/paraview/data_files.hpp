#pragma once

#include "tenon/sdk/protocol.hpp"

namespace tenon::paraview {

/// Finds the files that a state or a collection names, to any depth, and the modules that a script
/// imports. Refuses a missing or truncated one, and a parameter that the state has no step for.
FoundSources find_data_files(const SourcesRequest& request);

/// Refuses the same of what other nodes have made, and points each reference at its staged file.
void prepare_data_files(const StepRequest& request);

}  // namespace tenon::paraview
