#pragma once

#include <string>
#include <vector>

#include "tenon/sdk/protocol.hpp"

namespace tenon::ffmpeg {

/// The arguments that open `frames` and then each of `media`.
std::vector<std::string> input_arguments(const json::object& fields);

/// Links the frames under the names that those arguments read, since their own may hold anything.
/// No frames, or frames with the extensions of different formats, are INVALID_VALUE.
void link_frames(const StepRequest& request);

/// What to call each input in a message, in FFmpeg's order.
std::vector<std::string> input_names(const json::object& fields);

/// Writes the concat scripts among `media` again, under the names that those arguments read.
void write_concat_scripts(const StepRequest& request);

/// The files that the concat scripts and HLS playlists among `media` list.
FoundSources listed_media(const SourcesRequest& request);

}  // namespace tenon::ffmpeg
