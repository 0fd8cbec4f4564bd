#pragma once

#include <string>
#include <string_view>

namespace tenon::blender {

/// Removes what differs from run to run in an uncompressed .blend file that was saved in
/// `directory`: addresses in memory, random seeds of the interface, and the directory's own path.
/// Blender reads the result as it would the original. Only for a file that Blender has just saved,
/// since the sizes that it gives for its structs are trusted.
std::string settled_blend(std::string_view bytes, const std::string& directory);

}  // namespace tenon::blender
