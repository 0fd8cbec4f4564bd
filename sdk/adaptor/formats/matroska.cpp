#include <zlib.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>
#include <vector>

#include <boost/algorithm/string/case_conv.hpp>

#include "tenon/sdk/adaptor/formats/media.hpp"
#include "tenon/sdk/adaptor/formats/media_bytes.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon {
namespace media_detail {
namespace {

enum class EbmlId : std::uint64_t {
    crc = 0xBF,
    segment = 0x18538067,
    info = 0x1549A966,
    timestamp_scale = 0x2AD7B1,
    duration = 0x4489,
    tracks = 0x1654AE6B,
    track_entry = 0xAE,
    track_number = 0xD7,
    default_duration = 0x23E383,
    codec_id = 0x86,
    codec_private = 0x63A2,
    video = 0xE0,
    pixel_width = 0xB0,
    pixel_height = 0xBA,
    audio = 0xE1,
    sampling_frequency = 0xB5,
    bit_depth = 0x6264,
    cluster = 0x1F43B675,
    simple_block = 0xA3,
    block_group = 0xA0,
    block = 0xA1,
};

struct EbmlElement {
    EbmlId id;
    std::string_view content;
};

using EbmlElements = std::vector<EbmlElement>;

/// The zeros before its first set bit tell how many more bytes a number has.
std::string_view take_ebml_digits(std::string_view& rest) {
    const auto first = static_cast<std::uint8_t>(big_at(rest, 0, 1));
    if (first == 0) {
        throw_damaged("it holds something that is no Matroska element");
    }
    return take_bytes(rest, std::countl_zero(first) + 1);
}

/// Nothing for "unknown", which is all ones.
std::optional<std::uint64_t> take_ebml_number(std::string_view& rest) {
    const std::string_view digits = take_ebml_digits(rest);
    const std::uint64_t all_ones = (1UL << (7 * digits.size())) - 1;
    const std::uint64_t number = big_at(digits, 0, digits.size()) & all_ones;
    return number == all_ones ? std::nullopt : std::optional(number);
}

EbmlElement take_ebml_element(std::string_view& rest) {
    const std::string_view id = take_ebml_digits(rest);
    const std::optional<std::uint64_t> size = take_ebml_number(rest);
    return {.id = static_cast<EbmlId>(big_at(id, 0, id.size())),
            .content = take_bytes(rest, size.value_or(rest.size()))};
}

/// A CRC covers what follows it in its parent.
EbmlElements ebml_children(std::string_view rest) {
    EbmlElements children;
    while (!rest.empty()) {
        const EbmlElement& child = children.emplace_back(take_ebml_element(rest));
        if (child.id == EbmlId::crc &&
            little_at(child.content, 0, 4) !=
                crc32_z(0, reinterpret_cast<const Bytef*>(rest.data()), rest.size())) {
            throw_damaged("a part of it does not match its CRC");
        }
    }
    return children;
}

/// Empty if there is no such element, which reads as zero.
std::string_view ebml_content(const EbmlElements& elements, EbmlId id) {
    const auto element = std::ranges::find(elements, id, &EbmlElement::id);
    return element == elements.end() ? std::string_view() : element->content;
}

std::uint64_t ebml_integer(const EbmlElements& elements, EbmlId id) {
    const std::string_view content = ebml_content(elements, id);
    return big_at(content, 0, content.size());
}

double ebml_float(const EbmlElements& elements, EbmlId id) {
    constexpr double largest = 1e15;

    const std::uint64_t bits = ebml_integer(elements, id);
    const double number = ebml_content(elements, id).size() == 4
                              ? std::bit_cast<float>(static_cast<std::uint32_t>(bits))
                              : std::bit_cast<double>(bits);
    if (std::isnan(number) || number < 0 || number > largest) {
        throw_damaged("its duration or its sample rate is out of range");
    }
    return number;
}

std::string matroska_codec(const EbmlElements& track, std::uint64_t bit_depth = 0) {
    static const std::map<std::string_view, std::string> known = {
        {"V_MPEG4/ISO/AVC", "h264"}, {"V_MPEGH/ISO/HEVC", "hevc"}, {"V_MPEG4/ISO/ASP", "mpeg4"},
        {"V_MPEG2", "mpeg2video"},   {"A_MPEG/L3", "mp3"},         {"V_UNCOMPRESSED", "rawvideo"}};

    const std::string_view id = ebml_content(track, EbmlId::codec_id);
    if (const auto name = known.find(id); name != known.end()) {
        return name->second;
    }
    if (id == "A_PCM/INT/LIT") {
        return "pcm_s" + std::to_string(bit_depth) + "le";
    }

    const std::string_view name = id == "V_MS/VFW/FOURCC"
                                      ? bytes_at(ebml_content(track, EbmlId::codec_private), 16, 4)
                                      : id.substr(id.find('_') + 1);
    return boost::to_lower_copy(valid_utf8(name));
}

/// A track's number -> how many blocks it has.
std::map<std::uint64_t, std::uint64_t> count_matroska_blocks(const EbmlElements& segment) {
    std::map<std::uint64_t, std::uint64_t> counts;
    const auto count = [&](std::string_view block) {
        ++counts[take_ebml_number(block).value_or(0)];
    };

    for (const EbmlElement& cluster : segment) {
        if (cluster.id != EbmlId::cluster) {
            continue;
        }
        for (const EbmlElement& child : ebml_children(cluster.content)) {
            if (child.id == EbmlId::simple_block) {
                count(child.content);
            } else if (child.id == EbmlId::block_group) {
                count(ebml_content(ebml_children(child.content), EbmlId::block));
            }
        }
    }
    return counts;
}

void add_matroska_track(MediaSummary& summary, const EbmlElements& track, std::uint64_t blocks) {
    constexpr std::uint64_t nanoseconds = 1'000'000'000;

    const EbmlElements video = ebml_children(ebml_content(track, EbmlId::video));
    const EbmlElements audio = ebml_children(ebml_content(track, EbmlId::audio));

    if (!video.empty() && !summary.video) {
        summary.video = VideoTrack{
            .codec = matroska_codec(track),
            .size = {static_cast<std::uint32_t>(ebml_integer(video, EbmlId::pixel_width)),
                     static_cast<std::uint32_t>(ebml_integer(video, EbmlId::pixel_height))},
            .frames = blocks,
            .frame_rate = quotient(nanoseconds, ebml_integer(track, EbmlId::default_duration))};
    } else if (!audio.empty() && !summary.audio && blocks > 0) {
        const double rate = ebml_float(audio, EbmlId::sampling_frequency);
        summary.audio =
            AudioTrack{.codec = matroska_codec(track, ebml_integer(audio, EbmlId::bit_depth)),
                       .sample_rate = static_cast<std::uint64_t>(rate)};
    }
}

}  // namespace

// The file is a header and a segment, which holds everything else.
void require_uncut_matroska(std::string_view bytes) {
    take_ebml_element(bytes);
    take_ebml_element(bytes);
}

}  // namespace media_detail

MediaSummary read_matroska(std::string_view bytes) {
    using namespace media_detail;

    const EbmlElements segment = ebml_children(ebml_content(ebml_children(bytes), EbmlId::segment));
    const EbmlElements info = ebml_children(ebml_content(segment, EbmlId::info));
    if (info.empty()) {
        throw_damaged("it is not a Matroska or WebM file");
    }

    const auto tick = static_cast<double>(ebml_integer(info, EbmlId::timestamp_scale));
    MediaSummary summary{.duration = ebml_float(info, EbmlId::duration) * tick / 1e9};

    std::map<std::uint64_t, std::uint64_t> blocks = count_matroska_blocks(segment);
    for (const EbmlElement& entry : ebml_children(ebml_content(segment, EbmlId::tracks))) {
        if (entry.id == EbmlId::track_entry) {
            const EbmlElements track = ebml_children(entry.content);
            add_matroska_track(summary, track, blocks[ebml_integer(track, EbmlId::track_number)]);
        }
    }
    return summary;
}

}  // namespace tenon
