#include "renderer.hpp"

#include <algorithm>
#include <bit>
#include <tuple>

#include <fmt/format.h>

#include "tenon/sdk/adaptor/formats/deflate.hpp"
#include "tenon/sdk/adaptor/formats/format_checks.hpp"
#include "tenon/sdk/adaptor/formats/native_file.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::aseprite {
namespace {

constexpr std::int64_t work_limit = 1L << 31;

std::string unpacked(const Grid& grid) {
    const std::size_t size = grid.size.area() * grid.cell_bytes;
    if (size == 0 || !grid.is_compressed) {
        return std::string(grid.bytes.substr(0, size));
    }

    std::optional<std::string> cells = inflate_at_most(grid.bytes, size);
    if (!cells || cells->size() != size) {
        throw_damaged(fmt::format("it unpacks to {} than the {} by {} that it declares",
                                  cells ? "less" : "more", grid.size.w, grid.size.h));
    }
    return std::move(*cells);
}

/// Unpacked pixels, in the sprite's colour mode.
struct Pixels {
    const Sprite& sprite;
    const Palette& palette;
    bool is_background;
    std::string_view bytes;

    Color operator[](std::int64_t index) const {
        const auto* pixel =
            reinterpret_cast<const std::uint8_t*>(&bytes[index * sprite.pixel_bytes()]);

        if (sprite.mode == ColorMode::rgba) {
            return {pixel[0], pixel[1], pixel[2], pixel[3]};
        }
        if (sprite.mode == ColorMode::grayscale) {
            return {pixel[0], pixel[0], pixel[0], pixel[1]};
        }
        return *pixel == sprite.transparent_index && !is_background ? Color{} : palette[*pixel];
    }
};

struct Brush {
    Picture& canvas;
    BlendMode mode;
    int opacity;

    /// `color_at` takes a place counted from the corner of `area`.
    template <class ColorAt>
    void paint(const Rect& area, const ColorAt& color_at) const {
        const Rect inside = area.clipped(canvas.size());
        if (inside.is_empty()) {
            return;
        }

        for (std::int64_t y = inside.y; y < inside.y + inside.h; ++y) {
            for (std::int64_t x = inside.x; x < inside.x + inside.w; ++x) {
                Color& pixel = canvas.at(x, y);
                pixel = blend(mode, pixel, color_at(x - area.x, y - area.y), opacity);
            }
        }
    }
};

/// Grey has neither hue nor saturation.
BlendMode effective_mode(const Sprite& sprite, const Layer& layer) {
    return sprite.mode == ColorMode::grayscale && is_hsl(layer.mode) ? BlendMode::normal
                                                                     : layer.mode;
}

std::uint32_t little_endian(std::string_view bytes) {
    std::uint32_t number = 0;
    for (std::size_t index = 0; index < bytes.size(); ++index) {
        number |= std::uint32_t{static_cast<std::uint8_t>(bytes[index])} << (8 * index);
    }
    return number;
}

void paint_tile(const Brush& brush, const Rect& area, std::uint32_t tile, const TileMasks& masks,
                const Tileset& tileset, const Pixels& pixels) {
    const std::int64_t id = masks.id == 0 ? 0 : (tile & masks.id) >> std::countr_zero(masks.id);
    if (id >= tileset.count || (id == 0 && tileset.is_zero_empty)) {
        return;
    }

    brush.paint(area, [&](std::int64_t x, std::int64_t y) {
        if ((tile & masks.flip_x) != 0) {
            x = area.w - 1 - x;
        }
        if ((tile & masks.flip_y) != 0) {
            y = area.h - 1 - y;
        }
        if ((tile & masks.flip_diagonal) != 0) {
            std::swap(x, y);
        }
        return x < area.w && y < area.h ? pixels[(id * area.h + y) * area.w + x] : Color{};
    });
}

void paint_tilemap(const Brush& brush, const Cel& cel, std::string_view tiles,
                   const Tileset& tileset, const Pixels& pixels) {
    const std::size_t tile_bytes = cel.grid.cell_bytes;
    const auto [width, height] = tileset.tile;

    for (std::int64_t row = 0; row < cel.grid.size.h; ++row) {
        for (std::int64_t column = 0; column < cel.grid.size.w; ++column) {
            const Rect area{cel.position.x + column * width, cel.position.y + row * height, width,
                            height};
            paint_tile(brush, area, little_endian(tiles.substr(0, tile_bytes)), cel.masks, tileset,
                       pixels);
            tiles.remove_prefix(tile_bytes);
        }
    }
}

}  // namespace

Picture Renderer::frame(std::size_t index) {
    const Frame& frame = sprite_.frames[index];
    try {
        return compose(frame, stacks_of(frame), std::nullopt, 1);
    } catch (Error& error) {
        std::string& message = error.faults().front().message;
        message = fmt::format("frame {}: {}", index, message);
        throw;
    }
}

Picture Renderer::tileset(std::uint32_t id) {
    const Size size = sprite_.tilesets.at(id).grid.size;
    const Pixels pixels{sprite_, sprite_.palettes.front(), false, tiles_of(id)};

    Picture strip({size.w, std::max<std::int64_t>(size.h, 1)});
    Brush{strip, BlendMode::normal, 255}.paint(
        {0, 0, size.w, size.h},
        [&](std::int64_t x, std::int64_t y) { return pixels[y * size.w + x]; });
    return strip;
}

void Renderer::spend(std::int64_t pixels) {
    spent_ += pixels;
    if (spent_ > work_limit) {
        throw_too_large(fmt::format("more than {} pixels would have to be drawn", work_limit),
                        "export fewer frames or layers at a time");
    }
}

Renderer::Stacks Renderer::stacks_of(const Frame& frame) const {
    Stacks stacks = {{std::nullopt, {}}};
    for (const auto& [index, cel] : frame.cels) {
        if (!shown_[index]) {
            continue;
        }

        // A group joins the stack of its own parent when it gets its first member.
        for (std::size_t member = index;;) {
            const auto group =
                sprite_.composes_groups ? sprite_.layers[member].parent : std::nullopt;
            stacks[group].push_back(member);
            if (!group || stacks[group].size() > 1) {
                break;
            }
            member = *group;
        }
    }

    const auto height_of = [&](std::size_t layer) {
        const auto cel = frame.cels.find(layer);
        const std::int64_t z_index = cel != frame.cels.end() ? cel->second.z_index : 0;
        return std::tuple(!sprite_.layers[layer].is_background,
                          static_cast<std::int64_t>(layer) + z_index, z_index);
    };
    for (auto& [group, layers] : stacks) {
        std::ranges::sort(layers, {}, height_of);
    }
    return stacks;
}

Picture Renderer::compose(const Frame& frame, const Stacks& stacks,
                          std::optional<std::size_t> group, int depth) {
    if (depth * sprite_.size.area() > pixel_limit) {
        throw_too_large(fmt::format("its nested groups need more than {} pixels", pixel_limit));
    }
    spend(sprite_.size.area());

    Picture canvas(sprite_.size);
    for (const std::size_t index : stacks.at(group)) {
        const Layer& layer = sprite_.layers[index];
        if (layer.kind == LayerKind::group) {
            const Picture members = compose(frame, stacks, index, depth + 1);
            Brush{canvas, effective_mode(sprite_, layer), layer.opacity}.paint(
                {0, 0, sprite_.size.w, sprite_.size.h},
                [&](std::int64_t x, std::int64_t y) { return members.at(x, y); });
            continue;
        }

        try {
            draw_cel(canvas, frame, index);
        } catch (Error& error) {
            std::string& message = error.faults().front().message;
            message = fmt::format("the layer '{}': {}", shortened(layer.name, 100), message);
            throw;
        }
    }
    return canvas;
}

void Renderer::draw_cel(Picture& canvas, const Frame& frame, std::size_t index) {
    const Layer& layer = sprite_.layers[index];
    const Cel& cel = frame.cels.at(index);
    const Size size = cel.grid.size;

    spend(size.area() + std::ssize(cel.grid.bytes));
    const std::string cells = unpacked(cel.grid);

    const Brush brush{canvas, effective_mode(sprite_, layer), share_of(cel.opacity, layer.opacity)};
    Pixels pixels{sprite_, sprite_.palettes[frame.palette], layer.is_background, cells};

    if (layer.kind == LayerKind::tilemap) {
        spend(sprite_.size.area());
        pixels.bytes = tiles_of(layer.tileset);
        paint_tilemap(brush, cel, cells, sprite_.tilesets.at(layer.tileset), pixels);
    } else {
        brush.paint({cel.position.x, cel.position.y, size.w, size.h},
                    [&](std::int64_t x, std::int64_t y) { return pixels[y * size.w + x]; });
    }
}

const std::string& Renderer::tiles_of(std::uint32_t id) {
    if (!tiles_.contains(id)) {
        const Grid& grid = sprite_.tilesets.at(id).grid;
        tile_pixels_ += grid.size.area();
        if (tile_pixels_ > pixel_limit) {
            throw_too_large(fmt::format("the tilesets have more than {} pixels", pixel_limit));
        }
        tiles_.emplace(id, unpacked(grid));
    }
    return tiles_.at(id);
}

}  // namespace tenon::aseprite
