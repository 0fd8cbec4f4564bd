#include "selection.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "tenon/sdk/plugin.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::aseprite {
namespace {

constexpr std::size_t longest_frame_name = 1000;

template <class Named>
[[noreturn]] void refuse_name(const std::string& pointer, std::string_view noun,
                              const std::string& name, const std::vector<Named>& candidates) {
    std::vector<std::string> names;
    names.reserve(candidates.size());
    for (const Named& candidate : candidates) {
        names.push_back(shortened(candidate.name, 100));
    }
    refuse_parameter(pointer, fmt::format("the sprite has no {} '{}'", noun, name),
                     names.empty() ? "it has none" : choices_hint(name, names, "it has"));
}

/// Whether `path` is the layer's name, after those of any number of its nearest groups.
bool answers_to(const Sprite& sprite, const Layer& layer, std::string_view path) {
    if (!path.ends_with(layer.name)) {
        return false;
    }
    path.remove_suffix(layer.name.size());
    if (path.empty()) {
        return true;
    }
    return path.ends_with('/') && layer.parent &&
           answers_to(sprite, sprite.layers[*layer.parent], path.substr(0, path.size() - 1));
}

std::vector<bool> named_layers(const Sprite& sprite, const std::vector<std::string>& paths,
                               std::string_view field) {
    std::vector<bool> named(sprite.layers.size());
    for (std::size_t entry = 0; entry < paths.size(); ++entry) {
        bool is_found = false;
        for (std::size_t index = 0; index < named.size(); ++index) {
            if (answers_to(sprite, sprite.layers[index], paths[entry])) {
                named[index] = true;
                is_found = true;
            }
        }
        if (!is_found) {
            refuse_name(fmt::format("/{}/{}", field, entry), "layer", paths[entry], sprite.layers);
        }
    }
    return named;
}

std::vector<bool> shown_layers(const Sprite& sprite, const Options& options) {
    const std::vector<bool> named =
        named_layers(sprite, options.layers.value_or(std::vector<std::string>()), "layers");
    std::vector<bool> ignored = named_layers(sprite, options.ignore_layers, "ignore_layers");

    std::vector<bool> shown(sprite.layers.size());
    for (std::size_t index = 0; index < shown.size(); ++index) {
        const Layer& layer = sprite.layers[index];
        if (layer.is_reference && named[index]) {
            refuse_parameter("/layers",
                             fmt::format("'{}' is a reference layer, which is never exported",
                                         shortened(layer.name, 100)));
        }

        const bool is_offered = layer.parent ? shown[*layer.parent] : !options.layers;
        const bool is_visible = (layer.is_visible || options.hidden_layers) && !layer.is_reference;
        ignored[index] = ignored[index] || (layer.parent && ignored[*layer.parent]);
        shown[index] = !ignored[index] && (named[index] || (is_offered && is_visible));
    }
    return shown;
}

std::vector<Tag> chosen_tags(const Sprite& sprite, const Options& options) {
    std::vector<Tag> tags = sprite.tags;
    if (!options.tags) {
        return tags;
    }

    const std::vector<std::string>& names = *options.tags;
    for (std::size_t entry = 0; entry < names.size(); ++entry) {
        if (std::ranges::count(tags, names[entry], &Tag::name) == 0) {
            refuse_name(fmt::format("/tags/{}", entry), "tag", names[entry], tags);
        }
    }
    std::erase_if(tags, [&](const Tag& tag) { return std::ranges::count(names, tag.name) == 0; });
    return tags;
}

/// For each frame, the shortest tag that holds it, or null.
std::vector<const Tag*> innermost_tags(const std::vector<Tag>& tags, std::size_t frame_count) {
    std::multimap<std::size_t, const Tag*> by_length;
    for (const Tag& tag : tags) {
        by_length.emplace(tag.to - tag.from, &tag);
    }

    std::set<std::size_t> untagged;
    for (std::size_t frame = 0; frame < frame_count; ++frame) {
        untagged.insert(frame);
    }

    std::vector<const Tag*> innermost(frame_count);
    for (const auto& [length, tag] : by_length) {
        auto frame = untagged.lower_bound(tag->from);
        while (frame != untagged.end() && *frame <= tag->to) {
            innermost[*frame] = tag;
            frame = untagged.erase(frame);
        }
    }
    return innermost;
}

std::string frame_name(std::string_view pattern, std::size_t frame, const Tag* tag) {
    std::string name;
    while (!pattern.empty() && name.size() <= longest_frame_name) {
        const std::size_t length = pattern.front() == '{' ? pattern.find('}') + 1 : 1;
        const std::string_view piece = pattern.substr(0, length == 0 ? pattern.size() : length);
        pattern.remove_prefix(piece.size());

        if (piece == "{frame}") {
            name += std::to_string(frame);
        } else if (piece == "{tag}") {
            name += tag != nullptr ? tag->name : "";
        } else if (piece == "{tagframe}") {
            name += std::to_string(tag != nullptr ? frame - tag->from : frame);
        } else if (piece.front() == '{') {
            refuse_parameter("/frame_name", fmt::format("'{}' stands for nothing", piece),
                             choices_hint(piece, {"{frame}", "{tag}", "{tagframe}"}));
        } else {
            name += piece;
        }
    }

    if (name.size() > longest_frame_name) {
        refuse_parameter("/frame_name", fmt::format("the name of frame {} has more than {} bytes",
                                                    frame, longest_frame_name));
    }
    return name;
}

void choose_frames(Selection& selection, const Sprite& sprite, const Options& options) {
    const std::vector<const Tag*> tags = innermost_tags(selection.tags, sprite.frames.size());

    std::set<std::string> taken;
    for (std::size_t frame = 0; frame < tags.size(); ++frame) {
        if (options.tags && tags[frame] == nullptr) {
            continue;
        }

        const std::string name = frame_name(options.frame_name, frame, tags[frame]);
        if (!taken.insert(name).second) {
            refuse_parameter("/frame_name", fmt::format("two frames would be named '{}'", name),
                             "put {frame} in it");
        }
        selection.frames.push_back(frame);
        selection.names.push_back(name);
    }
}

}  // namespace

Selection select_parts(const Sprite& sprite, const Options& options) {
    Selection selection{.layers = shown_layers(sprite, options),
                        .tags = chosen_tags(sprite, options)};
    choose_frames(selection, sprite, options);

    if (options.slice) {
        const auto slice = std::ranges::find(sprite.slices, *options.slice, &Slice::name);
        if (slice == sprite.slices.end()) {
            refuse_name("/slice", "slice", *options.slice, sprite.slices);
        }
        selection.slice = *slice;
    }
    return selection;
}

const SliceKey* key_at(const Slice& slice, std::size_t frame) {
    const auto later = std::ranges::upper_bound(slice.keys, frame, {}, &SliceKey::frame);
    return later == slice.keys.begin() ? nullptr : &*std::prev(later);
}

}  // namespace tenon::aseprite
