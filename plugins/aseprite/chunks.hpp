#pragma once

#include "cursor.hpp"
#include "sprite.hpp"

// Each function reads the data of one kind of chunk, and checks it against the sprite so far.

namespace tenon::aseprite {

/// The header's flags.
constexpr std::uint32_t layers_have_opacity = 1;
constexpr std::uint32_t groups_are_composed = 2;

void read_layer(Cursor& chunk, Sprite& sprite, std::uint32_t header_flags);

/// Into the sprite's last frame.
void read_cel(Cursor& chunk, Sprite& sprite);

void read_tileset(Cursor& chunk, Sprite& sprite);
void read_palette(Cursor& chunk, Palette& palette);

/// `greatest` is the value of a channel at its brightest.
void read_old_palette(Cursor& chunk, Palette& palette, int greatest);

std::vector<Tag> read_tags(Cursor& chunk);
Slice read_slice(Cursor& chunk);
void read_user_data(Cursor& chunk, UserData& owner);

}  // namespace tenon::aseprite
