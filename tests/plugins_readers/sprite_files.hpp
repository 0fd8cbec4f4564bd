#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// Writes Aseprite files, chunk by chunk.
//
// A drawing is rows of letters with "/" between them: R, G, B and W are opaque colours, K is
// black, h is R at half its alpha, and "." is transparent.

namespace tenon::test {

using Chunks = std::vector<std::string>;

/// Each number in that many bytes, the least first.
std::string little(int width, const std::vector<std::int64_t>& numbers);

std::string chunk(int type, const std::string& data);

struct LayerSpec {
    std::string name;
    int flags = 1;
    int kind = 0;
    int level = 0;
    int mode = 0;
    int opacity = 255;
};

struct CelSpec {
    int layer = 0;
    int x = 0;
    int y = 0;
    int opacity = 255;
    int z_index = 0;
};

struct SpriteSpec {
    int width = 2;
    int height = 1;
    int bits = 32;
    int flags = 1;
    int transparent_index = 0;
};

std::string layer_chunk(const LayerSpec& layer);

/// `data` follows the part that all kinds of cel have.
std::string cel_chunk(const CelSpec& cel, int kind, const std::string& data);

/// Compressed, in RGBA.
std::string drawn_cel(const CelSpec& cel, std::string_view drawing);

constexpr std::int64_t flip_x = 1L << 31;
constexpr std::int64_t flip_y = 1L << 30;
constexpr std::int64_t flip_diagonal = 1L << 29;

/// One row of tiles.
std::string tilemap_cel(const CelSpec& cel, const std::vector<std::int64_t>& tiles);

/// Tileset 0, of square tiles that stand below each other in the drawing.
std::string tileset_chunk(std::string_view drawing);

/// Each letter of a drawing's row is an entry.
std::string palette_chunk(std::string_view letters);

struct TagSpec {
    std::string name;
    int from = 0;
    int to = 0;
    int direction = 0;
    int repeat = 0;
};

std::string tags_chunk(const std::vector<TagSpec>& tags);

/// A key is its frame and its bounds, and then a centre and a pivot if `flags` asks for them.
std::string slice_chunk(const std::string& name, int flags,
                        const std::vector<std::vector<std::int64_t>>& keys);

std::string note_chunk(const std::string& text);

/// Frame n lasts 100 × (n + 1) ms.
std::string sprite_file(const SpriteSpec& sprite, const std::vector<Chunks>& frames);

/// Of a PNG as the route writes it. A colour without a letter is "(r,g,b,a)".
std::string drawing_of(std::string_view png);

}  // namespace tenon::test
