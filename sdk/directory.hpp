#pragma once

#include <string>
#include <vector>

#include "tenon/sdk/file.hpp"

// Directories. Every failure throws IO_ERROR with the path and the cause.

namespace tenon {

struct DirectoryEntry {
    std::string name;
    FileType type = FileType::missing;  ///< A link is reported as a link.
};

/// In byte order of name. Empty if the directory does not exist.
std::vector<DirectoryEntry> list_directory(const Path& directory);

/// Everything below a directory, each name being a relative path. A directory comes before what
/// it holds. Links are listed and not followed.
std::vector<DirectoryEntry> list_below(const Path& directory);

/// False if it exists already. Its parent must exist.
bool make_directory(const Path& directory);

/// Makes the missing parents too.
void make_directories(const Path& directory);

/// Removes a file, a link or a whole directory, whatever its permissions. It follows no link, and
/// a path that does not exist is no fault.
void remove_tree(const Path& path);

}  // namespace tenon
