#include "pixel_formats.hpp"

#include <algorithm>
#include <map>
#include <vector>

#include <fmt/format.h>

#include "tenon/sdk/adaptor/words.hpp"
#include "tenon/sdk/plugin.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::shotcut {
namespace {

// These are the formats that FFmpeg 5.1 can convert to.
constexpr std::string_view plain_formats =
    "0bgr 0rgb abgr argb bgr0 bgr24 bgr4 bgr4_byte bgr8 bgra gbrap gbrp gray monob monow nv12 "
    "nv21 nv24 nv42 rgb0 rgb24 rgb4 rgb4_byte rgb8 rgba uyvy422 ya8 yuv410p yuv411p yuv420p "
    "yuv422p yuv440p yuv444p yuva420p yuva422p yuva444p yuvj411p yuvj420p yuvj422p yuvj440p "
    "yuvj444p yuyv422 yvyu422";

/// Each may end in "le" or "be".
constexpr std::string_view formats_with_byte_order =
    "ayuv64 bgr444 bgr48 bgr555 bgr565 bgra64 gbrap10 gbrap12 gbrap16 gbrapf32 gbrp10 gbrp12 "
    "gbrp14 gbrp16 gbrp9 gbrpf32 gray10 gray12 gray14 gray16 gray9 grayf32 p010 p016 p210 p216 "
    "p410 p416 rgb444 rgb48 rgb555 rgb565 rgba64 x2bgr10 x2rgb10 xyz12 ya16 yuv420p10 yuv420p12"
    " yuv420p14 yuv420p16 yuv420p9 yuv422p10 yuv422p12 yuv422p14 yuv422p16 yuv422p9 yuv440p10 "
    "yuv440p12 yuv444p10 yuv444p12 yuv444p14 yuv444p16 yuv444p9 yuva420p10 yuva420p16 yuva420p9"
    " yuva422p10 yuva422p12 yuva422p16 yuva422p9 yuva444p10 yuva444p12 yuva444p16 yuva444p9";

const std::map<std::string, std::string_view> formats_by_encoder = {
    {"libx264",
     "gray gray10le nv12 nv16 nv20le nv21 yuv420p yuv420p10le yuv422p yuv422p10le yuv444p "
     "yuv444p10le yuvj420p yuvj422p yuvj444p"},
    {"libx265",
     "gbrp gbrp10le gbrp12le gray gray10le gray12le yuv420p yuv420p10le yuv420p12le yuv422p "
     "yuv422p10le yuv422p12le yuv444p yuv444p10le yuv444p12le yuvj420p yuvj422p yuvj444p"},
    {"libvpx-vp9",
     "gbrp gbrp10le gbrp12le yuv420p yuv420p10le yuv420p12le yuv422p yuv422p10le yuv422p12le "
     "yuv440p yuv440p10le yuv440p12le yuv444p yuv444p10le yuv444p12le yuva420p"}};

std::vector<std::string> pixel_format_names() {
    const std::vector<std::string_view> plain = split(plain_formats, ' ');

    std::vector<std::string> names(plain.begin(), plain.end());
    for (const std::string_view format : split(formats_with_byte_order, ' ')) {
        for (const char* order : {"", "le", "be"}) {
            names.push_back(std::string(format) + order);
        }
    }
    return names;
}

}  // namespace

void require_pixel_format(const std::string& encoder, const std::string& name,
                          const std::string& pointer) {
    static const std::vector<std::string> names = pixel_format_names();

    if (std::ranges::count(names, name) == 0) {
        refuse_parameter(pointer, fmt::format("there is no pixel format '{}'", name),
                         near_miss_hint(name, names));
    }

    const auto taken = formats_by_encoder.find(encoder);
    if (taken != formats_by_encoder.end() && !is_listed(name, taken->second) &&
        !is_listed(name + "le", taken->second)) {
        refuse_parameter(pointer, fmt::format("the encoder {} does not take {}", encoder, name),
                         fmt::format("it takes {}", taken->second));
    }
}

}  // namespace tenon::shotcut
