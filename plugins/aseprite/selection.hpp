#pragma once

#include <string>
#include <vector>

#include "options.hpp"
#include "sprite.hpp"

namespace tenon::aseprite {

/// The parts of a sprite that the options ask for.
struct Selection {
    std::vector<bool> layers;         ///< For each layer, whether it is drawn.
    std::vector<std::size_t> frames;  ///< Ascending, and not empty.
    std::vector<std::string> names;   ///< Of those frames. No two are the same.
    std::vector<Tag> tags;            ///< All their frames are among `frames`.
    std::optional<Slice> slice;
};

/// Throws INVALID_VALUE, at the field, for a name that the sprite lacks.
Selection select_parts(const Sprite& sprite, const Options& options);

/// The key that holds in a frame. Null before the first.
const SliceKey* key_at(const Slice& slice, std::size_t frame);

}  // namespace tenon::aseprite
