#pragma once

#include <set>
#include <string>

#include "tenon/sdk/json.hpp"

namespace tenon::blender {

/// Refuses a scene, camera, object or data-block that the fields name and that is not among
/// `names` (see `BlendContents`). With a script or imports, which make more, it refuses nothing.
void require_known_names(const json::object& fields, const std::set<std::string>& names);

}  // namespace tenon::blender
