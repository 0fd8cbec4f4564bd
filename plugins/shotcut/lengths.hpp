#pragma once

#include <pugixml.hpp>
#include <string>

#include "tenon/sdk/path.hpp"

namespace tenon::shotcut {

/// INVALID_VALUE at `pointer` if a project with staged names uses a clip well past its end, as far
/// as `read_media_file` tells. melt would show a test card there, or shorten the whole.
void require_long_enough_clips(const pugi::xml_document& project, const Path& step_directory,
                               const std::string& pointer);

}  // namespace tenon::shotcut
