#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "options.hpp"

namespace tenon::aseprite {

constexpr const char* data_file = "sheet.json";
constexpr const char* frames_folder = "frames";
constexpr const char* tilesets_folder = "tilesets";

/// Takes a file's path among the outputs, and its bytes.
using TakeFile = std::function<void(const std::string& path, std::string_view bytes)>;

/// The name of a frame's file in its folder, by its place on the sheet.
std::string frame_file(std::size_t place);

/// Makes every output from the bytes of a sprite, and touches no disk. For any bytes, it throws
/// nothing but DAMAGED_FILE, LIMIT_EXCEEDED, and what `select_parts` does.
void export_sprite(std::string_view bytes, const Options& options, const TakeFile& take);

}  // namespace tenon::aseprite
