#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>

#include "tenon/sdk/file.hpp"

namespace tenon::store {

/// Fills a new directory with files that share no inode with their source. Names that were one
/// file in the source are one file in the copy, so the copy takes no more room. Paths are relative
/// to both directories. Nothing is synced.
class TreeCopy {
public:
    TreeCopy(Path source, Path destination)
        : source_(std::move(source)), destination_(std::move(destination)) {}

    /// Keeps the permissions that the umask allows.
    void copy(const std::string& path);

    /// Gives the copy other bytes than the source has, with the source's permissions.
    void rewrite(const std::string& path, std::string_view bytes);

    /// The size of all that was copied and rewritten, each name counted.
    std::uint64_t bytes() const { return bytes_; }

private:
    /// The device and inode in the source, and the new bytes if they differ.
    using Origin = std::tuple<std::uint64_t, std::uint64_t, std::string>;

    bool link_to_earlier(const File& source, std::string_view new_bytes, const Path& target);

    Path source_;
    Path destination_;
    std::map<Origin, Path> copies_;
    std::uint64_t bytes_ = 0;
};

}  // namespace tenon::store
