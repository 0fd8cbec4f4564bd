// A file is a header and frames. A frame is a header and chunks.

#include "sprite.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "chunks.hpp"
#include "tenon/sdk/adaptor/formats/native_file.hpp"

namespace tenon::aseprite {
namespace {

constexpr std::size_t header_size = 128;
constexpr std::uint16_t file_mark = 0xA5E0;
constexpr std::uint16_t frame_mark = 0xF1FA;

/// Of chunks, tags and slice keys together.
constexpr std::size_t most_parts = 1UL << 20;

enum class Chunk : std::uint16_t {
    old_palette = 0x0004,
    oldest_palette = 0x0011,
    layer = 0x2004,
    cel = 0x2005,
    tags = 0x2018,
    palette = 0x2019,
    user_data = 0x2020,
    slice = 0x2022,
    tileset = 0x2023,
};

ColorMode color_mode_of(int bits) {
    switch (bits) {
        case 8:
            return ColorMode::indexed;
        case 16:
            return ColorMode::grayscale;
        case 32:
            return ColorMode::rgba;
        default:
            throw_damaged(fmt::format("a pixel cannot have {} bits", bits));
    }
}

class SpriteReader {
public:
    explicit SpriteReader(std::string_view bytes) : file_(bytes), file_size_(bytes.size()) {}

    Sprite read() {
        read_header();
        for (std::size_t frame = 0; frame < frame_count_; ++frame) {
            try {
                read_frame(file_.block());
            } catch (Error& error) {
                std::string& message = error.faults().front().message;
                message = fmt::format("frame {}{}: {}", frame, chunk_place(), message);
                throw;
            }
        }

        require_tilesets();
        keep_tags_within_frames();
        return std::move(sprite_);
    }

private:
    void read_header() {
        if (file_size_ < header_size) {
            throw_damaged("it is cut short, or is not an Aseprite file");
        }
        Cursor header(file_.take(header_size));

        const std::size_t declared = header.dword();
        if (header.word() != file_mark) {
            throw_damaged("it is not an Aseprite file");
        }
        if (declared > file_size_) {
            throw_damaged(
                fmt::format("it is cut short, at {} of its {} bytes", file_size_, declared));
        }

        frame_count_ = header.word();
        sprite_.size = {header.word(), header.word()};
        if (frame_count_ == 0 || sprite_.size.area() == 0) {
            throw_damaged("it has no frame, or an empty canvas");
        }
        require_bounded(sprite_.size, "the canvas");

        sprite_.mode = color_mode_of(header.word());
        flags_ = header.dword();
        sprite_.composes_groups = (flags_ & groups_are_composed) != 0;
        usual_milliseconds_ = header.word();
        header.take(8);
        sprite_.transparent_index = header.byte();
        sprite_.palettes.emplace_back();
    }

    void read_frame(Cursor frame) {
        if (frame.word() != frame_mark) {
            throw_damaged("it does not start with the mark of a frame");
        }
        const std::uint32_t old_count = frame.word();
        const int milliseconds = frame.word();
        frame.take(2);
        const std::uint32_t count = frame.dword();

        sprite_.frames.push_back(
            {.milliseconds = milliseconds > 0 ? milliseconds : usual_milliseconds_,
             .palette = sprite_.palettes.size() - 1});

        for (chunk_ = 0; *chunk_ < (count > 0 ? count : old_count); ++*chunk_) {
            count_parts(1);
            read_chunk(frame.block());
        }
        chunk_.reset();
    }

    void read_chunk(Cursor chunk) {
        const auto kind = static_cast<Chunk>(chunk.word());
        if (kind != Chunk::user_data) {
            owners_.clear();
        }

        switch (kind) {
            case Chunk::layer:
                read_layer(chunk, sprite_, flags_);
                owners_ = {&sprite_.layers.back()};
                break;
            case Chunk::cel:
                read_cel(chunk, sprite_);
                break;
            case Chunk::tileset:
                read_tileset(chunk, sprite_);
                break;
            case Chunk::palette:
                has_new_palette_ = true;
                read_palette(chunk, frame_palette());
                break;
            case Chunk::old_palette:
            case Chunk::oldest_palette:
                if (!has_new_palette_) {
                    read_old_palette(chunk, frame_palette(), kind == Chunk::old_palette ? 255 : 63);
                }
                break;
            case Chunk::tags:
                add_tags(read_tags(chunk));
                break;
            case Chunk::slice:
                owners_ = {&sprite_.slices.emplace_back(read_slice(chunk))};
                count_parts(sprite_.slices.back().keys.size());
                break;
            case Chunk::user_data:
                if (!owners_.empty()) {
                    read_user_data(chunk, *owners_.back());
                    owners_.pop_back();
                }
                break;
        }
    }

    /// A change holds from this frame on, and leaves the earlier frames as they were.
    Palette& frame_palette() {
        std::vector<Frame>& frames = sprite_.frames;
        if (frames.size() > 1 && frames.back().palette == frames[frames.size() - 2].palette) {
            sprite_.palettes.push_back(sprite_.palettes.back());
            ++frames.back().palette;
        }
        return sprite_.palettes.back();
    }

    void add_tags(const std::vector<Tag>& tags) {
        count_parts(tags.size());
        sprite_.tags.insert(sprite_.tags.end(), tags.begin(), tags.end());
        for (std::size_t back = 1; back <= tags.size(); ++back) {
            owners_.push_back(&sprite_.tags[sprite_.tags.size() - back]);
        }
    }

    void count_parts(std::size_t count) {
        parts_ += count;
        if (parts_ > most_parts) {
            throw_too_large(
                fmt::format("there are more than {} chunks, tags and slice keys", most_parts));
        }
    }

    void require_tilesets() const {
        for (const Layer& layer : sprite_.layers) {
            if (layer.kind == LayerKind::tilemap && !sprite_.tilesets.contains(layer.tileset)) {
                throw_damaged(fmt::format("the layer '{}' uses tileset {}, which is not there",
                                          shortened(layer.name, 100), layer.tileset));
            }
        }
    }

    void keep_tags_within_frames() {
        for (Tag& tag : sprite_.tags) {
            tag.to = std::min(tag.to, frame_count_ - 1);
        }
        std::erase_if(sprite_.tags, [](const Tag& tag) { return tag.from > tag.to; });
    }

    std::string chunk_place() const { return chunk_ ? fmt::format(", chunk {}", *chunk_) : ""; }

    Cursor file_;
    std::size_t file_size_;
    Sprite sprite_;

    std::size_t frame_count_ = 0;
    std::uint32_t flags_ = 0;
    int usual_milliseconds_ = 0;

    std::optional<std::uint32_t> chunk_;
    std::size_t parts_ = 0;
    bool has_new_palette_ = false;

    /// What the coming chunks of user data belong to. The next is last.
    std::vector<UserData*> owners_;
};

}  // namespace

Sprite read_sprite(std::string_view bytes) {
    return SpriteReader(bytes).read();
}

}  // namespace tenon::aseprite
