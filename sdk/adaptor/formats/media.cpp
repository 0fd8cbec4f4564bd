#include "tenon/sdk/adaptor/formats/media.hpp"

#include "tenon/sdk/adaptor/formats/media_bytes.hpp"

namespace tenon {
namespace media_detail {
namespace {

void skip_gif_palette(std::string_view& rest, std::uint64_t flags) {
    if ((flags & 0x80) != 0) {
        take_bytes(rest, 6UL << (flags & 7));
    }
}

void skip_gif_data(std::string_view& rest) {
    for (std::uint64_t size = 1; size != 0;) {
        size = big_at(rest, 0, 1);
        take_bytes(rest, size + 1);
    }
}

/// The bytes from the first segment with such a marker on. Those before it may hold a thumbnail.
std::string_view from_jpeg_segment(std::string_view rest, bool (*is_wanted)(std::uint64_t marker)) {
    take_bytes(rest, 2);
    while (true) {
        take_bytes(rest, rest.find('\xFF'));
        const std::uint64_t marker = big_at(rest, 0, 2);
        if (is_wanted(marker)) {
            return rest;
        }

        const bool is_padding = marker == 0xFFFF;
        take_bytes(rest, is_padding ? 1 : 2 + big_at(rest, 2, 2));
    }
}

PictureSize jpeg_size(std::string_view bytes) {
    const std::string_view frame = from_jpeg_segment(bytes, [](std::uint64_t marker) {
        const bool is_table = marker == 0xFFC4 || marker == 0xFFCC;
        return (marker & 0xFFF0) == 0xFFC0 && !is_table;
    });
    return {.width = static_cast<std::uint32_t>(big_at(frame, 7, 2)),
            .height = static_cast<std::uint32_t>(big_at(frame, 5, 2))};
}

// Cameras put more after the mark that ends the picture.
void require_uncut_jpeg(std::string_view bytes) {
    const std::string_view scan =
        from_jpeg_segment(bytes, [](std::uint64_t marker) { return marker == 0xFFDA; });
    if (scan.find("\xFF\xD9") == std::string_view::npos) {
        throw_cut_short();
    }
}

// A program that writes to a pipe leaves a size near the limit. Some count the header too, or a
// final pad byte that they do not write.
void require_uncut_riff(std::string_view bytes) {
    constexpr std::uint64_t unknown_sizes = 0x7FFF0000;

    const std::uint64_t size = little_at(bytes, 4, 4);
    if (size < unknown_sizes && size > bytes.size() + 1) {
        throw_cut_short();
    }
}

}  // namespace
}  // namespace media_detail

MediaSummary read_gif(std::string_view bytes) {
    using namespace media_detail;
    constexpr std::uint64_t ticks_per_second = 100;

    if (!bytes.starts_with("GIF8")) {
        throw_damaged("it is not a GIF picture");
    }

    const std::string_view header = take_bytes(bytes, 13);
    VideoTrack video{.codec = "gif",
                     .size = {.width = static_cast<std::uint32_t>(little_at(header, 6, 2)),
                              .height = static_cast<std::uint32_t>(little_at(header, 8, 2))}};
    skip_gif_palette(bytes, big_at(header, 10, 1));

    std::uint64_t ticks = 0;
    for (char kind = take_bytes(bytes, 1)[0]; kind != ';'; kind = take_bytes(bytes, 1)[0]) {
        if (kind == ',') {
            const std::string_view frame = take_bytes(bytes, 9);
            skip_gif_palette(bytes, big_at(frame, 8, 1));
            ++video.frames;
        } else if (kind != '!') {
            throw_damaged("it holds something that is no GIF block");
        } else if (bytes.starts_with('\xF9')) {
            ticks += little_at(bytes, 3, 2);
        }

        // A frame's code size, or an extension's label.
        take_bytes(bytes, 1);
        skip_gif_data(bytes);
    }

    video.frame_rate = quotient(video.frames * ticks_per_second, ticks);
    return {.duration = quotient(ticks, ticks_per_second), .video = video};
}

MediaSummary read_still(std::string_view bytes) {
    if (!bytes.starts_with("\xFF\xD8")) {
        return {.video = VideoTrack{.codec = "png", .size = read_png_size(bytes), .frames = 1}};
    }

    require_whole_jpeg(bytes);
    return {.video =
                VideoTrack{.codec = "mjpeg", .size = media_detail::jpeg_size(bytes), .frames = 1}};
}

void require_uncut_media(std::string_view bytes) {
    using namespace media_detail;

    if (bytes.starts_with("RIFF")) {
        require_uncut_riff(bytes);
    } else if (bytes.starts_with("OggS")) {
        require_uncut_ogg(bytes);
    } else if (bytes.starts_with("\x89PNG")) {
        read_png_size(bytes);
    } else if (bytes.starts_with("\xFF\xD8\xFF")) {
        require_uncut_jpeg(bytes);
    } else if (bytes.starts_with("GIF8")) {
        read_gif(bytes);
    } else if (bytes.starts_with("\x1A\x45\xDF\xA3")) {
        require_uncut_matroska(bytes);
    } else if (bytes.size() > 4 && bytes.substr(4).starts_with("ftyp")) {
        require_uncut_mp4(bytes);
    }
}

}  // namespace tenon
