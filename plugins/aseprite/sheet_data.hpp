#pragma once

#include <optional>
#include <string>
#include <vector>

#include "selection.hpp"

// The JSON beside a sheet. Its keys are those that Aseprite writes and game engines read.

namespace tenon::aseprite {

constexpr const char* sheet_file = "sheet.png";

struct FrameData {
    std::optional<std::string> filename;
    Rect frame;  ///< On the sheet.
    bool rotated = false;
    bool trimmed = false;
    Rect spriteSourceSize;  ///< What trimming has kept.
    Size sourceSize;
    int duration = 0;  ///< In milliseconds.
};

BOOST_DESCRIBE_STRUCT(FrameData, (),
                      (filename, frame, rotated, trimmed, spriteSourceSize, sourceSize, duration))

struct TagData : UserData {
    std::string name;
    std::size_t from = 0;  ///< Counted among the sheet's frames.
    std::size_t to = 0;
    Direction direction = Direction::forward;
    std::optional<std::string> repeat;
};

BOOST_DESCRIBE_STRUCT(TagData, (UserData), (name, from, to, direction, repeat))

struct LayerData : UserData {
    std::string name;
    std::optional<std::string> group;
    std::optional<int> opacity;
    std::optional<BlendMode> blendMode;
};

BOOST_DESCRIBE_STRUCT(LayerData, (UserData), (name, group, opacity, blendMode))

struct SheetMeta {
    std::string app = "tenon.aseprite/1";
    std::string image = sheet_file;
    std::string format = "RGBA8888";
    Size size;
    std::string scale = "1";  ///< Every length is in the sheet's own pixels.
    std::vector<TagData> frameTags;
    std::vector<LayerData> layers;
    std::vector<Slice> slices;

    ColorMode colorMode = ColorMode::rgba;
    std::optional<std::map<std::string, Size>> tilesets;  ///< The name of a file -> its size.
};

BOOST_DESCRIBE_STRUCT(SheetMeta, (),
                      (app, image, format, size, scale, frameTags, layers, slices, colorMode,
                       tilesets))

struct SheetData {
    std::vector<FrameData> frames;
    SheetMeta meta;
};

/// All but the sheet's size and the tilesets.
SheetMeta describe_selection(const Sprite& sprite, const Selection& selection, int scale);

std::string sheet_json(const SheetData& data, DataFormat format);

/// Reads either format, or throws DAMAGED_FILE.
SheetData read_sheet_json(std::string_view text);

}  // namespace tenon::aseprite
