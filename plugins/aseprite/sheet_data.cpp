#include "sheet_data.hpp"

#include <algorithm>

#include "tenon/sdk/adaptor/formats/format_checks.hpp"
#include "tenon/sdk/adaptor/formats/native_file.hpp"
#include "tenon/sdk/record.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::aseprite {
namespace {

/// The place on the sheet of that frame, or of the first one after it.
std::size_t place_of(const Selection& selection, std::size_t frame) {
    return std::ranges::lower_bound(selection.frames, frame) - selection.frames.begin();
}

TagData tag_data(const Tag& tag, const Selection& selection) {
    TagData data{tag, tag.name, place_of(selection, tag.from), place_of(selection, tag.to),
                 tag.direction};
    if (tag.repeat > 0) {
        data.repeat = std::to_string(tag.repeat);
    }
    return data;
}

LayerData layer_data(const Layer& layer, const Sprite& sprite) {
    LayerData data{layer, layer.name};
    if (layer.parent) {
        // Every member repeats it, so a long name would multiply.
        data.group = shortened(sprite.layers[*layer.parent].name, 256);
    }
    if (layer.kind != LayerKind::group || sprite.composes_groups) {
        data.opacity = layer.opacity;
        data.blendMode = layer.mode;
    }
    return data;
}

SliceKey scaled_key(SliceKey key, int scale) {
    key.bounds = key.bounds.scaled(scale);
    if (key.center) {
        key.center = key.center->scaled(scale);
    }
    if (key.pivot) {
        key.pivot = {key.pivot->x * scale, key.pivot->y * scale};
    }
    return key;
}

Slice slice_data(const Slice& slice, const Selection& selection, int scale) {
    Slice data{slice, slice.name};
    for (SliceKey key : slice.keys) {
        key.frame = place_of(selection, key.frame);
        if (key.frame == selection.frames.size()) {
            break;
        }
        if (selection.slice) {
            key.bounds = {0, 0, key.bounds.w, key.bounds.h};
        }

        if (!data.keys.empty() && data.keys.back().frame == key.frame) {
            data.keys.pop_back();
        }
        data.keys.push_back(scaled_key(key, scale));
    }
    return data;
}

}  // namespace

SheetMeta describe_selection(const Sprite& sprite, const Selection& selection, int scale) {
    SheetMeta meta{.colorMode = sprite.mode};
    for (const Tag& tag : selection.tags) {
        meta.frameTags.push_back(tag_data(tag, selection));
    }

    for (std::size_t index = 0; index < sprite.layers.size(); ++index) {
        if (selection.layers[index]) {
            meta.layers.push_back(layer_data(sprite.layers[index], sprite));
        }
    }

    if (selection.slice) {
        meta.slices = {slice_data(*selection.slice, selection, scale)};
        return meta;
    }
    for (const Slice& slice : sprite.slices) {
        meta.slices.push_back(slice_data(slice, selection, scale));
    }
    return meta;
}

std::string sheet_json(const SheetData& data, DataFormat format) {
    JsonWriter writer({.broken_levels = 2});
    writer.begin_object();

    if (format == DataFormat::array) {
        write_field(writer, "frames", data.frames);
    } else {
        writer.key("frames");
        writer.begin_object();
        for (FrameData frame : data.frames) {
            const std::string name = *std::exchange(frame.filename, std::nullopt);
            write_field(writer, name, frame);
        }
        writer.end_object();
    }

    write_field(writer, "meta", data.meta);
    writer.end_object();
    return writer.take() + '\n';
}

SheetData read_sheet_json(std::string_view text) {
    const json::value tree = parse_json_or_damaged(text);
    const json::object* members = tree.if_object();
    if (members == nullptr || !members->contains("frames") || !members->contains("meta")) {
        throw_damaged("it lacks 'frames' or 'meta'");
    }

    SheetData data{.meta = from_json<SheetMeta>(tree.at("meta"))};
    if (const json::object* by_name = tree.at("frames").if_object()) {
        for (const json::key_value_pair& frame : *by_name) {
            data.frames.push_back(from_json<FrameData>(frame.value()));
            data.frames.back().filename = frame.key();
        }
    } else {
        data.frames = from_json<std::vector<FrameData>>(tree.at("frames"));
    }

    if (data.frames.empty()) {
        throw_damaged("it has no frame");
    }
    return data;
}

}  // namespace tenon::aseprite
