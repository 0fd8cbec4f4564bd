#pragma once

#include <string>

namespace tenon::shotcut {

/// melt crashes on a name that FFmpeg does not have. Here it is INVALID_VALUE at `pointer`.
void require_pixel_format(const std::string& name, const std::string& pointer);

}  // namespace tenon::shotcut
