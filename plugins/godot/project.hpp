#pragma once

#include "tenon/sdk/protocol.hpp"

// The step's directory is the project: res://.

namespace tenon::godot {

/// Refuses a project that is not one of Godot 3. Without a project, finds the files that the script
/// and the scene name, to any depth.
FoundSources find_project_sources(const SourcesRequest& request);

/// Moves the project's files into the step's directory, where inputs win, and adds the settings.
void prepare_project(const StepRequest& request);

}  // namespace tenon::godot
