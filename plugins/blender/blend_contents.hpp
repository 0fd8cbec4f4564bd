#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "tenon/sdk/path.hpp"

namespace tenon::blender {

enum class LinkKind {
    files,     ///< Exactly those that the link lists.
    library,   ///< Another .blend file.
    sequence,  ///< The file that it lists, and those that continue its number.
    folder,    ///< A baked simulation.
};

/// A path that a .blend file holds.
struct Link {
    LinkKind kind = LinkKind::files;

    /// From the folder of the .blend file, or absolute. With forward slashes, and no leading "//".
    Path folder;

    std::string leaf;                ///< What follows the folder, such as "wood.<UDIM>.png".
    std::vector<std::string> files;  ///< In that folder.

    std::uint64_t offset = 0;  ///< Where the path is in the unpacked file.
    std::size_t capacity = 0;  ///< The bytes that it may take there, with its zero.
};

struct BlendContents {
    /// Of the data-blocks, each behind the two letters of its kind: "OBCube".
    std::set<std::string> names;

    /// Without those whose bytes are packed into the file.
    std::vector<Link> links;

    /// Whether a simulation keeps its frames in the folder "blendcache_<stem>".
    bool has_disk_cache = false;
};

/// Compressed or not, in constant memory. Throws DAMAGED_FILE unless it is a whole .blend file.
BlendContents read_blend_contents(std::string_view bytes);

/// Replaces a file with an unpacked copy, in which the bytes at these offsets are changed.
void overwrite_blend(const Path& location, const std::map<std::uint64_t, std::string>& changes);

}  // namespace tenon::blender
