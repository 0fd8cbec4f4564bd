#pragma once

#include <string>

namespace tenon::shotcut {

/// melt crashes on a name that FFmpeg does not have, and quietly replaces one that the encoder does
/// not take. Here both are INVALID_VALUE at `pointer`, the second for the usual encoders.
void require_pixel_format(const std::string& encoder, const std::string& name,
                          const std::string& pointer);

}  // namespace tenon::shotcut
