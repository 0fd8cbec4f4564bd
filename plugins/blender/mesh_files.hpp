#pragma once

#include <set>
#include <string>

#include "tenon/sdk/protocol.hpp"

// The files of the field `imports`, with their materials, buffers and textures.

namespace tenon::blender {

/// Refuses a format that Blender does not import, a file that is cut short, and a missing library
/// of materials, all of which Blender may pass over.
FoundSources find_mesh_sources(const SourcesRequest& request);

/// Refuses the same of what other nodes have made. Then points each path that would miss its
/// staged file at that file. Returns the staged names of those files.
std::set<std::string> prepare_meshes(const StepRequest& request);

}  // namespace tenon::blender
