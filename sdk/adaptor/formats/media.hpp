#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "tenon/sdk/adaptor/formats/picture.hpp"

// Readers of media containers, as FFmpeg's libraries write them to a file. They follow the
// structure to its end and decode nothing. Codecs have FFmpeg's names, where it is known here.

namespace tenon {

struct VideoTrack {
    std::string codec;
    PictureSize size;
    std::uint64_t frames = 0;
    double frame_rate = 0;  ///< On average. Zero if the file does not tell.
};

struct AudioTrack {
    std::string codec;
    std::uint64_t sample_rate = 0;
};

/// A file's first track of each kind.
struct MediaSummary {
    double duration = 0;  ///< In seconds.
    std::optional<VideoTrack> video;
    std::optional<AudioTrack> audio;
};

/// MP4 or QuickTime, not fragmented. The samples must lie within the file.
MediaSummary read_mp4(std::string_view bytes);

/// Matroska or WebM. Checks each CRC that the file has.
MediaSummary read_matroska(std::string_view bytes);

/// WAV or RF64.
MediaSummary read_wav(std::string_view bytes);

/// Checks the CRC of the frames, and their number.
MediaSummary read_flac(std::string_view bytes);

/// With Vorbis, Opus or FLAC. Checks the CRC of each page.
MediaSummary read_ogg(std::string_view bytes);

/// With the header in its first frame that counts the others.
MediaSummary read_mp3(std::string_view bytes);

MediaSummary read_gif(std::string_view bytes);

/// A PNG or JPEG picture, as one frame with no duration.
MediaSummary read_still(std::string_view bytes);

/// For a file from any program. Throws DAMAGED_FILE only if it starts as MP4, Matroska, WAV, AVI,
/// Ogg, WebP, GIF, PNG or JPEG, and its own structure says that it is not whole.
void require_uncut_media(std::string_view bytes);

}  // namespace tenon
