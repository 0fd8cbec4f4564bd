#pragma once

#include <string_view>

#include "tenon/sdk/json.hpp"

// Which streams each format holds.

namespace tenon::ffmpeg {

constexpr std::string_view sound_formats = "wav flac mp3 m4a ogg opus";
constexpr std::string_view picture_formats = "png jpg";
constexpr std::string_view movie_formats = "mp4 mov mkv webm";

/// INVALID_VALUE for an option in `video` or `audio` that FFmpeg would ignore without a word: the
/// format has no such stream, the option is for the other kind, or the encoder has no use for it.
void require_effective_stream_options(const json::object& fields);

}  // namespace tenon::ffmpeg
