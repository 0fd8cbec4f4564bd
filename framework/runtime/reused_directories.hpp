#pragma once

#include <sys/types.h>

#include <map>

#include "tenon/sdk/path.hpp"

namespace tenon::runtime {

/// Directories that one step after another finds empty. They are emptied rather than made anew,
/// since freeing a directory's block may wait for the disk, and would for every step.
class ReusedDirectories {
public:
    /// Leaves an empty directory at the path, with the permissions of a new one.
    void clear(const Path& directory);

private:
    std::map<Path, mode_t> modes_;  ///< As each was made.
};

}  // namespace tenon::runtime
