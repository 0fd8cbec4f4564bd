#include "sprite_files.hpp"

#include <map>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "tenon/sdk/adaptor/formats/deflate.hpp"
#include "tenon/sdk/adaptor/formats/picture.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::test {
namespace {

using Channels = std::vector<std::int64_t>;

const std::map<char, Channels> legend = {{'.', {0, 0, 0, 0}},         {'R', {255, 0, 0, 255}},
                                         {'G', {0, 255, 0, 255}},     {'B', {0, 0, 255, 255}},
                                         {'W', {255, 255, 255, 255}}, {'K', {0, 0, 0, 255}},
                                         {'h', {255, 0, 0, 128}}};

std::string zeros(std::size_t count) {
    std::string bytes(count, '\0');
    return bytes;
}

std::string sized_text(const std::string& text) {
    return little(2, {std::ssize(text)}) + text;
}

std::string packed_pixels(std::string_view drawing) {
    std::string pixels;
    for (const char letter : drawing) {
        if (letter != '/') {
            pixels += little(1, legend.at(letter));
        }
    }
    return deflated(pixels);
}

std::string letter_of(std::string_view pixel) {
    Channels channels;
    for (const char byte : pixel) {
        channels.push_back(static_cast<unsigned char>(byte));
    }

    for (const auto& [letter, color] : legend) {
        if (color == channels) {
            return {letter};
        }
    }
    return fmt::format("({})", fmt::join(channels, ","));
}

}  // namespace

std::string little(int width, const std::vector<std::int64_t>& numbers) {
    std::string bytes;
    for (const std::int64_t number : numbers) {
        for (int place = 0; place < width; ++place) {
            bytes += static_cast<char>(number >> (8 * place));
        }
    }
    return bytes;
}

std::string chunk(int type, const std::string& data) {
    return little(4, {std::ssize(data) + 6}) + little(2, {type}) + data;
}

std::string layer_chunk(const LayerSpec& layer) {
    const std::string tileset = layer.kind == 2 ? zeros(4) : "";
    return chunk(0x2004, little(2, {layer.flags, layer.kind, layer.level, 0, 0, layer.mode}) +
                             little(4, {layer.opacity}) + sized_text(layer.name) + tileset);
}

std::string cel_chunk(const CelSpec& cel, int kind, const std::string& data) {
    return chunk(0x2005, little(2, {cel.layer, cel.x, cel.y}) + little(1, {cel.opacity}) +
                             little(2, {kind, cel.z_index}) + zeros(5) + data);
}

std::string drawn_cel(const CelSpec& cel, std::string_view drawing) {
    const std::vector<std::string_view> rows = split(drawing, '/');
    return cel_chunk(cel, 2,
                     little(2, {std::ssize(rows[0]), std::ssize(rows)}) + packed_pixels(drawing));
}

std::string tilemap_cel(const CelSpec& cel, const std::vector<std::int64_t>& tiles) {
    return cel_chunk(cel, 3,
                     little(2, {std::ssize(tiles), 1, 32}) +
                         little(4, {flip_diagonal - 1, flip_x, flip_y, flip_diagonal}) + zeros(10) +
                         deflated(little(4, tiles)));
}

std::string tileset_chunk(std::string_view drawing) {
    const std::vector<std::string_view> rows = split(drawing, '/');
    const std::int64_t side = std::ssize(rows[0]);
    const std::string pixels = packed_pixels(drawing);

    return chunk(0x2023, little(4, {0, 6, std::ssize(rows) / side}) + little(2, {side, side, 1}) +
                             zeros(14) + sized_text("Tiles") + little(4, {std::ssize(pixels)}) +
                             pixels);
}

std::string palette_chunk(std::string_view letters) {
    std::string data = little(4, {std::ssize(letters), 0, std::ssize(letters) - 1}) + zeros(8);
    for (const char letter : letters) {
        data += little(2, {1}) + little(1, legend.at(letter)) + sized_text({letter});
    }
    return chunk(0x2019, data);
}

std::string tags_chunk(const std::vector<TagSpec>& tags) {
    std::string data = little(2, {std::ssize(tags)}) + zeros(8);
    for (const TagSpec& tag : tags) {
        data += little(2, {tag.from, tag.to}) + little(1, {tag.direction}) +
                little(2, {tag.repeat}) + zeros(10) + sized_text(tag.name);
    }
    return chunk(0x2018, data);
}

std::string slice_chunk(const std::string& name, int flags,
                        const std::vector<std::vector<std::int64_t>>& keys) {
    std::string data = little(4, {std::ssize(keys), flags, 0}) + sized_text(name);
    for (const std::vector<std::int64_t>& key : keys) {
        data += little(4, key);
    }
    return chunk(0x2022, data);
}

std::string note_chunk(const std::string& text) {
    return chunk(0x2020, little(4, {3}) + sized_text(text) + little(1, {1, 2, 3, 255}));
}

std::string sprite_file(const SpriteSpec& sprite, const std::vector<Chunks>& frames) {
    std::string body;
    std::int64_t milliseconds = 0;
    for (const Chunks& chunks : frames) {
        const std::string data = fmt::to_string(fmt::join(chunks, ""));
        milliseconds += 100;
        body += little(4, {std::ssize(data) + 16}) +
                little(2, {0xF1FA, std::ssize(chunks), milliseconds, 0}) +
                little(4, {std::ssize(chunks)}) + data;
    }

    std::string header =
        little(4, {std::ssize(body) + 128}) +
        little(2, {0xA5E0, std::ssize(frames), sprite.width, sprite.height, sprite.bits}) +
        little(4, {sprite.flags}) + zeros(10) + little(1, {sprite.transparent_index});
    header.resize(128);
    return header + body;
}

std::string drawing_of(std::string_view png) {
    const PictureSize size = read_png_size(png);
    const std::size_t stride = 1 + 4UL * size.width;
    const std::string pixels =
        inflate_at_most(png.substr(png.find("IDAT") + 4), stride * size.height).value();

    std::vector<std::string> rows(size.height);
    for (std::size_t y = 0; y < size.height; ++y) {
        for (std::size_t x = 0; x < size.width; ++x) {
            rows[y] += letter_of(pixels.substr(y * stride + 1 + 4 * x, 4));
        }
    }
    return fmt::to_string(fmt::join(rows, "/"));
}

}  // namespace tenon::test
