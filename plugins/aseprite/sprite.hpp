#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "blend.hpp"

namespace tenon::aseprite {

BOOST_DEFINE_ENUM_CLASS(ColorMode, indexed, grayscale, rgba)

/// In the order of their numbers in a file, and named as in Aseprite's JSON.
BOOST_DEFINE_ENUM_CLASS(Direction, forward, reverse, pingpong, pingpong_reverse)

enum class LayerKind { image, group, tilemap };

/// What the artist has noted on a layer, a tag or a slice.
struct UserData {
    std::optional<std::string> data;
    std::optional<std::string> color;  ///< "#rrggbbaa".
};

BOOST_DESCRIBE_STRUCT(UserData, (), (data, color))

struct Layer : UserData {
    std::string name;
    LayerKind kind = LayerKind::image;
    std::optional<std::size_t> parent;  ///< A group, which comes earlier.
    bool is_visible = true;
    bool is_background = false;
    bool is_reference = false;
    BlendMode mode = BlendMode::normal;
    int opacity = 255;
    std::uint32_t tileset = 0;
};

/// Pixels or tiles, row by row, as the file holds them.
struct Grid {
    Size size;
    std::size_t cell_bytes = 0;
    bool is_compressed = true;
    std::string_view bytes;
};

/// Which bits of a tile mean what.
struct TileMasks {
    std::uint32_t id = 0;
    std::uint32_t flip_x = 0;
    std::uint32_t flip_y = 0;
    std::uint32_t flip_diagonal = 0;
};

struct Cel {
    Point position;
    int opacity = 255;
    int z_index = 0;
    Grid grid;  ///< Of tiles on a tilemap layer. A linked cel has that of its original.
    TileMasks masks;
};

using Palette = std::array<Color, 256>;

struct Frame {
    int milliseconds = 0;
    std::size_t palette = 0;          ///< An index into the sprite's palettes.
    std::map<std::size_t, Cel> cels;  ///< By layer.
};

struct Tileset {
    Size tile;
    std::uint32_t count = 0;
    bool is_zero_empty = true;  ///< Otherwise the empty tile has all its bits set.
    Grid grid;                  ///< The tiles, each below the one before.
};

struct Tag : UserData {
    std::string name;
    std::size_t from = 0;
    std::size_t to = 0;  ///< Included.
    Direction direction = Direction::forward;
    int repeat = 0;  ///< Zero if not given.
};

/// Holds from its frame until the next key.
struct SliceKey {
    std::size_t frame = 0;
    Rect bounds;                 ///< Empty while the slice is hidden.
    std::optional<Rect> center;  ///< Of a nine-patch. Like the pivot, from the bounds' corner.
    std::optional<Point> pivot;
};

BOOST_DESCRIBE_STRUCT(SliceKey, (), (frame, bounds, center, pivot))

struct Slice : UserData {
    std::string name;
    std::vector<SliceKey> keys;  ///< In order of frame.
};

BOOST_DESCRIBE_STRUCT(Slice, (UserData), (name, keys))

/// Every index in it is valid, and no grid declares more cells than `pixel_limit`.
struct Sprite {
    Size size;
    ColorMode mode = ColorMode::rgba;
    std::uint8_t transparent_index = 0;
    bool composes_groups = false;  ///< Whether a group is drawn apart, and then blended as one.

    std::vector<Layer> layers;  ///< From the lowest up. A group comes before what it holds.
    std::vector<Frame> frames;  ///< At least one.
    std::vector<Palette> palettes;
    std::map<std::uint32_t, Tileset> tilesets;
    std::vector<Tag> tags;
    std::vector<Slice> slices;

    std::size_t pixel_bytes() const { return std::size_t{1} << static_cast<int>(mode); }
};

/// Reads any bytes, or throws DAMAGED_FILE or LIMIT_EXCEEDED. No pixel is unpacked: the sprite
/// refers to `bytes`, which must outlive it.
Sprite read_sprite(std::string_view bytes);

}  // namespace tenon::aseprite
