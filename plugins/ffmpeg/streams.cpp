#include "streams.hpp"

#include <map>
#include <string>

#include <fmt/format.h>

#include "tenon/sdk/adaptor/encoders.hpp"
#include "tenon/sdk/adaptor/words.hpp"
#include "tenon/sdk/plugin.hpp"

namespace tenon::ffmpeg {
namespace {

struct StreamKind {
    std::string field;
    std::string_view foreign_options;  ///< Those that only the other kind of stream heeds.

    /// Each format that holds this kind -> the encoder that FFmpeg chooses.
    std::map<std::string_view, std::string> encoders;
};

const StreamKind video_kind = {.field = "video",
                               .foreign_options = "ac ar channel_layout sample_fmt",
                               .encoders = {{"mp4", "libx264"},
                                            {"mov", "libx264"},
                                            {"mkv", "libx264"},
                                            {"webm", "libvpx-vp9"},
                                            {"gif", "gif"},
                                            {"png", "png"},
                                            {"jpg", "mjpeg"}}};

const StreamKind audio_kind = {.field = "audio",
                               .foreign_options = "aspect pix_fmt r s",
                               .encoders = {{"mp4", "aac"},
                                            {"mov", "aac"},
                                            {"m4a", "aac"},
                                            {"mkv", "libvorbis"},
                                            {"ogg", "libvorbis"},
                                            {"webm", "libopus"},
                                            {"opus", "libopus"},
                                            {"mp3", "libmp3lame"},
                                            {"flac", "flac"},
                                            {"wav", "pcm_s16le"}}};

std::string chosen_encoder(const json::object& options, const std::string& usual) {
    for (const char* name : {"codec", "c", "vcodec", "acodec"}) {
        if (const json::value* encoder = options.if_contains(name);
            encoder != nullptr && encoder->is_string()) {
            return option_text(*encoder);
        }
    }
    return usual;
}

void require_effective_options(const json::object& fields, const StreamKind& kind) {
    const json::object* options = fields.at(kind.field).if_object();
    if (options == nullptr || options->empty()) {
        return;
    }

    const std::string pointer = '/' + kind.field;
    const std::string_view format = fields.at("format").as_string();
    const auto usual = kind.encoders.find(format);
    if (usual == kind.encoders.end()) {
        refuse_parameter(pointer, fmt::format("the format {} holds no {}", format, kind.field),
                         fmt::format("leave `{}` out, or choose another `format`", kind.field));
    }

    for (const json::key_value_pair& option : *options) {
        const std::string_view name = option.key();
        if (is_listed(name, kind.foreign_options)) {
            refuse_parameter(pointer + pointer_step(name),
                             fmt::format("'{}' is not an option for {}", name, kind.field));
        }
    }
    require_heeded_options(chosen_encoder(*options, usual->second), *options, pointer);
}

}  // namespace

void require_effective_stream_options(const json::object& fields) {
    require_effective_options(fields, video_kind);
    require_effective_options(fields, audio_kind);
}

}  // namespace tenon::ffmpeg
