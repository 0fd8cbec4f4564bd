#pragma once

#include <cstddef>

#include "tenon/sdk/path.hpp"

// The root is the directory that owns a store.

namespace tenon::store {

/// The parent of the outermost workflow or study output that encloses the directory, or of the
/// directory itself if there is none. The directory need not exist.
Path find_root(const Path& directory);

/// The root that lies `depth` levels above a reference's directory, with links resolved.
///
/// The way to the root may pass through links, and so may the way into a run from outside, or
/// through the root's `latest`. Any other link below a root could hand a reference to another
/// store. That, and a directory inside the store itself, is INVALID_SCHEMA_SNAPSHOT.
Path root_above(const Path& directory, std::size_t depth);

/// How many levels the directory lies below the root. Both have their links resolved. Throws
/// INVALID_SCHEMA_SNAPSHOT if the root is neither the directory nor an ancestor of it.
std::size_t depth_below(const Path& root, const Path& directory);

}  // namespace tenon::store
