#pragma once

#include <optional>
#include <string>
#include <vector>

#include <boost/describe.hpp>

namespace tenon::aseprite {

BOOST_DEFINE_ENUM_CLASS(Layout, horizontal, vertical, grid, packed)
BOOST_DEFINE_ENUM_CLASS(DataFormat, hash, array)

/// The route's fields, as schema.json describes and bounds them.
struct Options {
    std::optional<std::vector<std::string>> layers;
    std::vector<std::string> ignore_layers;
    bool hidden_layers = false;
    std::optional<std::vector<std::string>> tags;
    std::optional<std::string> slice;

    int scale = 1;
    bool trim = false;
    bool merge_duplicates = false;

    Layout layout = Layout::horizontal;
    std::optional<int> columns;
    int padding = 0;
    int border = 0;
    int extrude = 0;

    DataFormat format = DataFormat::hash;
    std::string frame_name = "{frame}";
    bool frames = false;
    bool tilesets = false;
};

BOOST_DESCRIBE_STRUCT(Options, (),
                      (layers, ignore_layers, hidden_layers, tags, slice, scale, trim,
                       merge_duplicates, layout, columns, padding, border, extrude, format,
                       frame_name, frames, tilesets))

}  // namespace tenon::aseprite
