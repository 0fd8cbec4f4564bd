#pragma once

#include <map>
#include <string>
#include <vector>

#include "sprite.hpp"

namespace tenon::aseprite {

/// Draws a sprite, which must outlive it. Throws DAMAGED_FILE for pixels that cannot be unpacked,
/// and LIMIT_EXCEEDED before it would use too much memory or time.
class Renderer {
public:
    /// `shown` says for each layer whether to draw it.
    Renderer(const Sprite& sprite, std::vector<bool> shown)
        : sprite_(sprite), shown_(std::move(shown)) {}

    Picture frame(std::size_t index);

    /// Each tile below the one before, in the colours of the first frame.
    Picture tileset(std::uint32_t id);

    /// Counts pixels against the limit on work. Links let a small file ask for any amount.
    void spend(std::int64_t pixels);

private:
    /// A group, or nothing for the canvas -> the layers to draw on it, the lowest first.
    using Stacks = std::map<std::optional<std::size_t>, std::vector<std::size_t>>;

    Stacks stacks_of(const Frame& frame) const;
    Picture compose(const Frame& frame, const Stacks& stacks, std::optional<std::size_t> group,
                    int depth);
    void draw_cel(Picture& canvas, const Frame& frame, std::size_t index);
    const std::string& tiles_of(std::uint32_t id);

    const Sprite& sprite_;
    std::vector<bool> shown_;
    std::map<std::uint32_t, std::string> tiles_;
    std::int64_t tile_pixels_ = 0;
    std::int64_t spent_ = 0;
};

}  // namespace tenon::aseprite
