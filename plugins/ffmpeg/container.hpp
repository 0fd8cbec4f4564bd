#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tenon/sdk/json.hpp"

// What each format takes. FFmpeg ignores anything else without a word; here it is INVALID_VALUE.

namespace tenon::ffmpeg {

void require_container_options(const json::object& container, std::string_view format);

/// For the field `metadata`.
std::vector<std::string> metadata_arguments(const json::object& fields, std::string_view format);

}  // namespace tenon::ffmpeg
