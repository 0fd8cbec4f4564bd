#include "tenon/sdk/adaptor/encoders.hpp"

#include <array>

#include <fmt/format.h>

#include "tenon/sdk/adaptor/words.hpp"
#include "tenon/sdk/plugin.hpp"

namespace tenon {
namespace {

struct IgnoredOptions {
    std::string_view encoders;  ///< "pcm" stands for all of that kind.
    std::string_view options;
    const char* hint;
};

constexpr std::array<IgnoredOptions, 4> ignored_encoder_options = {{
    {"copy", "ac ar channel_layout pix_fmt q qscale s sample_fmt",
     "a stream that is copied stays as it is"},
    {"alac ffv1 flac gif huffyuv pcm png qtrle rawvideo utvideo", "b q qscale", "it is lossless"},
    {"prores prores_aw prores_ks", "b", "choose a `profile`"},
    {"libvpx libvpx-vp9 libx264 libx264rgb libx265", "q qscale", "its quality is `crf`"},
}};

}  // namespace

void require_heeded_options(std::string_view encoder, const json::object& options,
                            const std::string& pointer) {
    const std::string_view kind = encoder.starts_with("pcm_") ? "pcm" : encoder;

    for (const IgnoredOptions& ignored : ignored_encoder_options) {
        for (const json::key_value_pair& option : options) {
            const std::string_view name = option.key();
            if (is_listed(kind, ignored.encoders) && is_listed(name, ignored.options)) {
                refuse_parameter(pointer + pointer_step(name),
                                 fmt::format("the encoder {} would ignore '{}'", encoder, name),
                                 ignored.hint);
            }
        }
    }
}

}  // namespace tenon
