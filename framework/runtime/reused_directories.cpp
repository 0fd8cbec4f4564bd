#include "tenon/runtime/reused_directories.hpp"

#include <sys/stat.h>

#include "tenon/sdk/directory.hpp"

namespace tenon::runtime {
namespace {

/// A directory that has held many files stays large, and slow to list.
constexpr off_t largest_reused_directory = 4096;

}  // namespace

void ReusedDirectories::clear(const Path& directory) {
    mode_t& mode_as_made = modes_[directory];
    struct stat status{};

    const bool is_reusable = ::lstat(directory.c_str(), &status) == 0 &&
                             status.st_mode == mode_as_made &&
                             status.st_size <= largest_reused_directory;
    if (is_reusable) {
        for (const DirectoryEntry& entry : list_directory(directory)) {
            remove_tree(directory / entry.name);
        }
        return;
    }

    remove_tree(directory);
    make_directories(directory);
    mode_as_made = ::lstat(directory.c_str(), &status) == 0 ? status.st_mode : 0;
}

}  // namespace tenon::runtime
