#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "tenon/sdk/file.hpp"

namespace tenon::store {

/// A directory that an export is writing. It holds `incomplete_marker_name`, which names the source
/// and is locked while this object lives, so that a later export can tell what was abandoned.
/// Paths are absolute, with links resolved.
class ExportClaim {
public:
    /// A new directory with a temporary name, beside `destination`. Abandoned ones that were made
    /// for the same destination are removed.
    static ExportClaim beside(const Path& destination, const Path& source);

    /// Makes `destination`, which has its marker from the start. Nothing if it exists, unless an
    /// export of this source abandoned it and `is_own` holds for each path in it: it is then
    /// emptied.
    static std::optional<ExportClaim> of(const Path& destination, const Path& source,
                                         const std::function<bool(std::string_view)>& is_own);

    /// Whether the directory has the marker of an export of that source.
    static bool is_marked(const Path& directory, const Path& source);

    const Path& directory() const { return directory_; }

    /// Removes the directory, its marker last.
    void discard() const;

private:
    ExportClaim(Path directory, File marker)
        : directory_(std::move(directory)), marker_(std::move(marker)) {}

    static void remove_abandoned(const Path& parent, const std::string& prefix);
    static std::optional<ExportClaim> of_abandoned(const Path& directory);

    void remove_all_but_marker() const;

    Path directory_;
    File marker_;
};

}  // namespace tenon::store
