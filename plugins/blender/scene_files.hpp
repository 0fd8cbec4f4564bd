#pragma once

#include <set>
#include <string>

#include "tenon/sdk/protocol.hpp"

// The .blend file of the field `scene`, with its libraries, textures and other files.

namespace tenon::blender {

/// Refuses a damaged file, and a camera or a property's data-block that the scene plainly lacks.
/// A missing file is left to the driver, which alone knows whether the scene uses it.
FoundSources find_scene_sources(const SourcesRequest& request);

/// Refuses the same of what other nodes have made. Then points each path that would miss its
/// staged file at that file. Returns their names, as `require_used_files` takes them.
std::set<std::string> prepare_scene(const StepRequest& request);

}  // namespace tenon::blender
