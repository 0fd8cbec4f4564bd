#pragma once

#include <set>
#include <string>

#include "tenon/sdk/json.hpp"

namespace tenon::blender {

/// What the names of a sequence or of tiles share: "film/a_" for "film/a_0012.png".
std::string series_start(const std::string& name);

/// Blender would quietly use the old file, so a name in `files` that nothing opens is
/// INVALID_VALUE. `linked` holds staged names, or their starts. A script may open any file.
void require_used_files(const json::object& fields, std::set<std::string> linked);

}  // namespace tenon::blender
