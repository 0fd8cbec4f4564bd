#pragma once

#include <string>
#include <vector>

#include "tenon/sdk/include_search.hpp"

namespace tenon::ffmpeg {

/// Whether a file is named as a concat script or an HLS playlist.
bool is_playlist(const std::string& name);

/// The arguments that open one of `media`.
std::vector<std::string> opening_arguments(const std::string& name);

/// Finds what the main file lists, to any depth. A missing clip is INVALID_VALUE. With a
/// `step_directory`, it also writes the scripts that those arguments read.
void follow_playlists(IncludeSearch& search, const std::optional<Path>& step_directory);

}  // namespace tenon::ffmpeg
