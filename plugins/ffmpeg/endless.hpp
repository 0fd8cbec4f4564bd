#pragma once

#include <string>
#include <string_view>

namespace tenon::ffmpeg {

/// The name of a filter that never ends, if nothing in the graph could end it. Else empty.
std::string endless_filter(std::string_view graph);

}  // namespace tenon::ffmpeg
