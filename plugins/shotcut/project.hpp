#pragma once

#include <pugixml.hpp>
#include <string>

#include "tenon/sdk/include_search.hpp"

namespace tenon::shotcut {

/// Whether melt would open a clip of this name as a project.
bool is_project_name(const std::string& name);

/// A project, or one that it holds as a clip. One that was saved with decimal commas gets points:
/// without that locale, melt would drop each fraction. INVALID_VALUE if an entry or a track names a
/// producer that is not defined before it.
pugi::xml_document read_project(const ModelFile& file);

/// Zero for a project that leaves it open.
double frame_rate_of(const pugi::xml_document& project);

/// INVALID_VALUE if the two differ in size or frame rate, since melt would render the whole in the
/// mode of the inner one.
void require_same_video_mode(const pugi::xml_document& outer, const pugi::xml_document& inner,
                             const std::string& inner_name);

}  // namespace tenon::shotcut
