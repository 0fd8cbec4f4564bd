#include "chunks.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "tenon/sdk/adaptor/formats/native_file.hpp"

namespace tenon::aseprite {
namespace {

constexpr std::size_t deepest_group = 64;

/// As many as a sprite can have frames.
constexpr std::uint32_t most_slice_keys = 65535;

/// Deflate cannot pack more bytes into one.
constexpr std::size_t best_compression = 1032;

enum class CelKind { raw, linked, image, tilemap };

template <class Enum>
Enum known(int number, Enum last, std::string_view what) {
    if (number > static_cast<int>(last)) {
        throw_damaged(fmt::format("{} {} is unknown", what, number));
    }
    return static_cast<Enum>(number);
}

Color opaque_color(Cursor& chunk) {
    return {chunk.byte(), chunk.byte(), chunk.byte(), 255};
}

Color any_color(Cursor& chunk) {
    return {chunk.byte(), chunk.byte(), chunk.byte(), chunk.byte()};
}

std::string color_text(Color color) {
    return fmt::format("#{:02x}", fmt::join(color, ""));
}

Size word_size(Cursor& chunk) {
    return {chunk.word(), chunk.word()};
}

Rect long_rect(Cursor& chunk) {
    return {chunk.signed_dword(), chunk.signed_dword(), chunk.dword(), chunk.dword()};
}

Grid checked_grid(const Grid& grid) {
    require_bounded(grid.size, "it");

    const std::size_t room = grid.bytes.size() * (grid.is_compressed ? best_compression : 1);
    if (grid.size.area() * grid.cell_bytes > room) {
        throw_damaged(fmt::format("its {} cannot hold the {} by {} that it declares",
                                  counted(grid.bytes.size(), "byte"), grid.size.w, grid.size.h));
    }
    return grid;
}

/// The group that holds the next layer, which lies within `level` groups.
std::optional<std::size_t> parent_at(const std::vector<Layer>& layers, std::size_t level) {
    if (level == 0) {
        return std::nullopt;
    }
    if (level > deepest_group) {
        throw_too_large(fmt::format("groups are nested more than {} deep", deepest_group));
    }

    std::vector<std::size_t> lineage;
    if (!layers.empty()) {
        lineage.push_back(layers.size() - 1);
        while (const std::optional<std::size_t> parent = layers[lineage.back()].parent) {
            lineage.push_back(*parent);
        }
    }
    std::ranges::reverse(lineage);

    if (level > lineage.size() || layers[lineage[level - 1]].kind != LayerKind::group) {
        throw_damaged("the layer lies in a group that is not there");
    }
    return lineage[level - 1];
}

const Cel& linked_original(Cursor& chunk, const Sprite& sprite, std::size_t layer) {
    const std::size_t frame = chunk.word();
    if (frame + 1 >= sprite.frames.size() || !sprite.frames[frame].cels.contains(layer)) {
        throw_damaged(
            fmt::format("the cel is linked to frame {}, which has no earlier one", frame));
    }
    return sprite.frames[frame].cels.at(layer);
}

void read_tiles(Cursor& chunk, Cel& cel) {
    const Size size = word_size(chunk);
    const std::size_t bits = chunk.word();
    if (bits != 8 && bits != 16 && bits != 32) {
        throw_damaged(fmt::format("a tile cannot have {} bits", bits));
    }

    cel.masks = {chunk.dword(), chunk.dword(), chunk.dword(), chunk.dword()};
    chunk.take(10);
    cel.grid = checked_grid({size, bits / 8, true, chunk.take(chunk.left())});
}

void set_entry(Palette& palette, std::size_t index, Color color) {
    // No pixel can name a later entry.
    if (index < palette.size()) {
        palette[index] = color;
    }
}

}  // namespace

void read_layer(Cursor& chunk, Sprite& sprite, std::uint32_t header_flags) {
    constexpr unsigned visible = 1;
    constexpr unsigned background = 8;
    constexpr unsigned reference = 64;

    Layer layer;
    const unsigned flags = chunk.word();
    layer.is_visible = (flags & visible) != 0;
    layer.is_background = (flags & background) != 0;
    layer.is_reference = (flags & reference) != 0;

    layer.kind = known(chunk.word(), LayerKind::tilemap, "the kind of layer");
    layer.parent = parent_at(sprite.layers, chunk.word());
    chunk.take(4);

    const int mode = chunk.word();
    const int opacity = chunk.byte();
    if (layer.kind == LayerKind::group ? sprite.composes_groups : !layer.is_background) {
        layer.mode = known(mode, BlendMode::divide, "the blend mode");
        layer.opacity = (header_flags & layers_have_opacity) != 0 ? opacity : 255;
    }
    chunk.take(3);

    layer.name = chunk.text();
    if (layer.kind == LayerKind::tilemap) {
        layer.tileset = chunk.dword();
    }
    sprite.layers.push_back(std::move(layer));
}

void read_cel(Cursor& chunk, Sprite& sprite) {
    const std::size_t layer = chunk.word();
    if (layer >= sprite.layers.size()) {
        throw_damaged(fmt::format("the cel is on layer {}, which is not there", layer));
    }

    Cel cel{.position = {chunk.signed_word(), chunk.signed_word()}, .opacity = chunk.byte()};
    const CelKind kind = known(chunk.word(), CelKind::tilemap, "the kind of cel");
    cel.z_index = chunk.signed_word();
    chunk.take(5);

    const LayerKind home = kind == CelKind::tilemap ? LayerKind::tilemap : LayerKind::image;
    if (kind == CelKind::linked) {
        const Cel& original = linked_original(chunk, sprite, layer);
        cel.grid = original.grid;
        cel.masks = original.masks;
    } else if (sprite.layers[layer].kind != home) {
        throw_damaged(fmt::format("layer {} cannot hold this kind of cel", layer));
    } else if (kind == CelKind::tilemap) {
        read_tiles(chunk, cel);
    } else {
        cel.grid = checked_grid({word_size(chunk), sprite.pixel_bytes(), kind == CelKind::image,
                                 chunk.take(chunk.left())});
    }

    sprite.frames.back().cels[layer] = cel;
}

void read_tileset(Cursor& chunk, Sprite& sprite) {
    constexpr unsigned has_link = 1;
    constexpr unsigned has_tiles = 2;
    constexpr unsigned zero_is_empty = 4;

    const std::uint32_t id = chunk.dword();
    const unsigned flags = chunk.dword();
    Tileset tileset{.is_zero_empty = (flags & zero_is_empty) != 0};
    tileset.count = chunk.dword();
    tileset.tile = word_size(chunk);
    chunk.take(16);
    const std::string name = shortened(chunk.text(), 100);

    if (tileset.tile.area() == 0) {
        throw_damaged(fmt::format("the tiles of '{}' have no size", name));
    }
    if ((flags & has_link) != 0) {
        if ((flags & has_tiles) == 0) {
            throw_damaged(
                fmt::format("the tiles of '{}' are in another file, which is not read", name));
        }
        chunk.take(8);
    }

    const std::string_view bytes = (flags & has_tiles) != 0 ? chunk.take(chunk.dword()) : "";
    const Size strip{tileset.tile.w, tileset.tile.h * tileset.count};
    tileset.grid = checked_grid({strip, sprite.pixel_bytes(), true, bytes});
    sprite.tilesets[id] = tileset;
}

void read_palette(Cursor& chunk, Palette& palette) {
    constexpr unsigned has_name = 1;

    const std::size_t size = chunk.dword();
    const std::size_t first = chunk.dword();
    const std::size_t last = chunk.dword();
    chunk.take(8);

    for (std::size_t index = first; index <= last; ++index) {
        const unsigned flags = chunk.word();
        set_entry(palette, index, any_color(chunk));
        if ((flags & has_name) != 0) {
            chunk.text();
        }
    }
    for (std::size_t index = size; index < palette.size(); ++index) {
        palette[index] = {};
    }
}

void read_old_palette(Cursor& chunk, Palette& palette, int greatest) {
    std::size_t index = 0;
    for (int packets = chunk.word(); packets > 0; --packets) {
        index += chunk.byte();
        const std::size_t count = chunk.byte();

        for (const std::size_t end = index + (count == 0 ? 256 : count); index < end; ++index) {
            Color color = opaque_color(chunk);
            for (std::size_t channel = 0; channel < alpha; ++channel) {
                color[channel] = std::min((color[channel] * 255 + greatest / 2) / greatest, 255);
            }
            set_entry(palette, index, color);
        }
    }
}

std::vector<Tag> read_tags(Cursor& chunk) {
    const std::size_t count = chunk.word();
    chunk.take(8);

    std::vector<Tag> tags;
    while (tags.size() < count) {
        Tag& tag = tags.emplace_back();
        tag.from = chunk.word();
        tag.to = chunk.word();
        tag.direction = known(chunk.byte(), Direction::pingpong_reverse, "the direction");
        tag.repeat = chunk.word();
        chunk.take(6);
        tag.color = color_text(opaque_color(chunk));
        chunk.take(1);
        tag.name = chunk.text();
    }
    return tags;
}

Slice read_slice(Cursor& chunk) {
    constexpr unsigned has_center = 1;
    constexpr unsigned has_pivot = 2;

    const std::uint32_t count = chunk.dword();
    if (count > most_slice_keys) {
        throw_too_large(fmt::format("a slice has more than {} keys", most_slice_keys));
    }
    const unsigned flags = chunk.dword();
    chunk.take(4);

    Slice slice;
    slice.name = chunk.text();
    while (slice.keys.size() < count) {
        SliceKey& key = slice.keys.emplace_back();
        key.frame = chunk.dword();
        key.bounds = long_rect(chunk);
        if ((flags & has_center) != 0) {
            key.center = long_rect(chunk);
        }
        if ((flags & has_pivot) != 0) {
            key.pivot = {chunk.signed_dword(), chunk.signed_dword()};
        }
    }

    std::ranges::stable_sort(slice.keys, {}, &SliceKey::frame);
    return slice;
}

void read_user_data(Cursor& chunk, UserData& owner) {
    constexpr unsigned has_text = 1;
    constexpr unsigned has_color = 2;

    const unsigned flags = chunk.dword();
    if ((flags & has_text) != 0) {
        owner.data = chunk.text();
    }
    if ((flags & has_color) != 0) {
        owner.color = color_text(any_color(chunk));
    }
}

}  // namespace tenon::aseprite
