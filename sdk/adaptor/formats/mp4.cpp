#include <algorithm>
#include <map>
#include <vector>

#include <fmt/format.h>

#include "tenon/sdk/adaptor/formats/media.hpp"
#include "tenon/sdk/adaptor/formats/media_bytes.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon {
namespace media_detail {
namespace {

struct Mp4Box {
    std::string_view type;
    std::string_view content;
};

/// A box starts with its size, which is 1 if a longer number follows and 0 for "to the end".
std::uint64_t mp4_box_size(std::string_view rest) {
    const std::uint64_t size = big_at(rest, 0, 4);
    if (size == 1) {
        return big_at(rest, 8, 8);
    }
    return size == 0 ? rest.size() : size;
}

std::vector<Mp4Box> mp4_boxes(std::string_view rest) {
    std::vector<Mp4Box> boxes;
    while (!rest.empty()) {
        const std::uint64_t header_size = big_at(rest, 0, 4) == 1 ? 16 : 8;
        std::string_view box = take_bytes(rest, mp4_box_size(rest));
        const std::string_view header = take_bytes(box, header_size);
        boxes.push_back({.type = header.substr(4, 4), .content = box});
    }
    return boxes;
}

/// The content of the first box at a path such as "mdia/hdlr".
std::string_view mp4_content(std::string_view bytes, std::string_view path) {
    for (const std::string_view type : split(path, '/')) {
        const std::vector<Mp4Box> boxes = mp4_boxes(bytes);
        const auto box = std::ranges::find(boxes, type, &Mp4Box::type);
        if (box == boxes.end()) {
            throw_damaged(fmt::format("it has no '{}' box", type));
        }
        bytes = box->content;
    }
    return bytes;
}

struct Mp4Clock {
    std::uint64_t ticks_per_second = 0;
    std::uint64_t ticks = 0;
};

/// From the header of a movie or of a track's media.
Mp4Clock mp4_clock(std::string_view header) {
    const std::uint64_t width = big_at(header, 0, 1) == 1 ? 8 : 4;
    return {.ticks_per_second = big_at(header, 4 + 2 * width, 4),
            .ticks = big_at(header, 8 + 2 * width, width)};
}

/// The sum of the samples' durations, which the track's own duration may exceed.
std::uint64_t mp4_sample_ticks(std::string_view table) {
    const std::string_view runs = mp4_content(table, "stts");

    std::uint64_t ticks = 0;
    for (std::uint64_t run = 0; run < big_at(runs, 4, 4); ++run) {
        ticks += big_at(runs, 8 + 8 * run, 4) * big_at(runs, 12 + 8 * run, 4);
    }
    return ticks;
}

std::uint64_t mp4_sample_bytes(std::string_view table) {
    const std::string_view sizes = mp4_content(table, "stsz");
    const std::uint64_t common_size = big_at(sizes, 4, 4);
    const std::uint64_t count = big_at(sizes, 8, 4);
    if (common_size != 0) {
        return common_size * count;
    }

    std::uint64_t total = 0;
    for (std::uint64_t sample = 0; sample < count; ++sample) {
        total += big_at(sizes, 12 + 4 * sample, 4);
    }
    return total;
}

/// "mp4a" and "mp4v" leave the codec to a number in the second descriptor of an "esds" box.
std::uint64_t mp4_object_type(std::string_view description) {
    const std::size_t box = description.find("esds");
    if (box == std::string_view::npos) {
        return 0;
    }

    const auto after_header = [&](std::uint64_t offset) {
        ++offset;
        while ((big_at(description, offset, 1) & 0x80) != 0) {
            ++offset;
        }
        return offset + 1;
    };
    return big_at(description, after_header(after_header(box + 8) + 3), 1);
}

std::string mp4_codec(const Mp4Box& description) {
    static const std::map<std::string_view, std::string> by_type = {
        {"avc1", "h264"},      {"hvc1", "hevc"},     {"hev1", "hevc"},   {"av01", "av1"},
        {"vp09", "vp9"},       {"apco", "prores"},   {"apcs", "prores"}, {"apcn", "prores"},
        {"apch", "prores"},    {"ap4h", "prores"},   {"ap4x", "prores"}, {"AVdn", "dnxhd"},
        {"AVdh", "dnxhd"},     {"jpeg", "mjpeg"},    {"rle ", "qtrle"},  {"Opus", "opus"},
        {"fLaC", "flac"},      {"ac-3", "ac3"},      {"ec-3", "eac3"},   {".mp3", "mp3"},
        {"sowt", "pcm_s16le"}, {"twos", "pcm_s16be"}};
    static const std::map<std::uint64_t, std::string> by_object = {
        {0x20, "mpeg4"}, {0x40, "aac"}, {0x61, "mpeg2video"}, {0x69, "mp3"},
        {0x6B, "mp3"},   {0x6D, "png"}, {0x6C, "mjpeg"},      {0xDD, "vorbis"}};

    if (const auto known = by_type.find(description.type); known != by_type.end()) {
        return known->second;
    }
    const auto known = by_object.find(mp4_object_type(description.content));
    return known != by_object.end() ? known->second : valid_utf8(trimmed(description.type));
}

void add_mp4_track(MediaSummary& summary, std::string_view track) {
    const std::string_view kind = bytes_at(mp4_content(track, "mdia/hdlr"), 8, 4);
    const std::string_view table = mp4_content(track, "mdia/minf/stbl");
    const Mp4Clock clock = mp4_clock(mp4_content(track, "mdia/mdhd"));

    std::string_view descriptions = mp4_content(table, "stsd");
    take_bytes(descriptions, 8);
    const Mp4Box first = {.type = bytes_at(descriptions, 4, 4),
                          .content = mp4_boxes(descriptions).front().content};

    if (kind == "vide" && !summary.video) {
        const std::uint64_t frames = big_at(mp4_content(table, "stsz"), 8, 4);
        summary.video = VideoTrack{
            .codec = mp4_codec(first),
            .size = {.width = static_cast<std::uint32_t>(big_at(first.content, 24, 2)),
                     .height = static_cast<std::uint32_t>(big_at(first.content, 26, 2))},
            .frames = frames,
            .frame_rate = quotient(frames * clock.ticks_per_second, mp4_sample_ticks(table))};
    } else if (kind == "soun" && !summary.audio) {
        summary.audio =
            AudioTrack{.codec = mp4_codec(first), .sample_rate = clock.ticks_per_second};
    }
}

}  // namespace

// Some cameras append bytes that are no box, so only the boxes that matter are held to their size.
void require_uncut_mp4(std::string_view bytes) {
    constexpr std::size_t longest_header = 16;

    while (bytes.size() >= longest_header) {
        const std::string_view type = bytes.substr(4, 4);
        const std::uint64_t size = mp4_box_size(bytes);
        const bool matters = type == "mdat" || type == "moov" || type == "moof";
        if (size == 0 || (size > bytes.size() && !matters)) {
            return;
        }
        take_bytes(bytes, size);
    }
}

}  // namespace media_detail

MediaSummary read_mp4(std::string_view bytes) {
    using namespace media_detail;

    if (bytes_at(bytes, 4, 4) != "ftyp") {
        throw_damaged("it is not an MP4 or QuickTime file");
    }

    const std::string_view movie = mp4_content(bytes, "moov");
    const Mp4Clock clock = mp4_clock(mp4_content(movie, "mvhd"));
    MediaSummary summary{.duration = quotient(clock.ticks, clock.ticks_per_second)};

    std::uint64_t sample_bytes = 0;
    for (const Mp4Box& box : mp4_boxes(movie)) {
        if (box.type == "trak") {
            add_mp4_track(summary, box.content);
            sample_bytes += mp4_sample_bytes(mp4_content(box.content, "mdia/minf/stbl"));
        }
    }

    if (sample_bytes > mp4_content(bytes, "mdat").size()) {
        throw_damaged("it has less data than its samples need");
    }
    return summary;
}

}  // namespace tenon
