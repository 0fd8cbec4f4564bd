#pragma once

#include <optional>

#include "tenon/sdk/include_search.hpp"

namespace tenon::blender {

/// Blender looks from the folder of the file that holds a path, and nowhere else.
inline std::optional<ModelFile> find_beside(IncludeSearch& search, const ModelFile& holder,
                                            const Path& path) {
    if (path.is_absolute() || !holder.seen_as.has_parent_path()) {
        return search.find(holder, path.string());
    }
    return search.find(search.main(), (holder.seen_as.parent_path() / path).string());
}

/// The path that leads from one staged file's folder to another staged file.
inline Path staged_path(const ModelFile& holder, const ModelFile& target) {
    return (Path("/") / target.name).lexically_relative((Path("/") / holder.name).parent_path());
}

}  // namespace tenon::blender
