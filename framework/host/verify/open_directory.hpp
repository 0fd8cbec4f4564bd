#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "tenon/sdk/directory.hpp"

namespace tenon::host {

/// A directory whose entries are reached from its descriptor. Among many small files, walking each
/// one's whole path would cost more than reading it. It follows no link, and throws IO_ERROR.
class OpenDirectory {
public:
    struct Entry : DirectoryEntry {
        std::uint64_t inode = 0;  ///< As listed. Some file systems make it up.
    };

    explicit OpenDirectory(const Path& path);

    /// `inner` is a path from `parent`, of which only the last part is known to be no link.
    OpenDirectory(const OpenDirectory& parent, const std::string& inner);

    /// In no order. Call it once.
    std::vector<Entry> list() const;

    /// Never waits, not even for a pipe.
    Descriptor open_file(const std::string& inner) const;

    std::uint64_t device() const { return device_; }

    std::string path_of(const std::string& inner) const { return path_ + '/' + inner; }

private:
    OpenDirectory(int parent, const std::string& name, std::string path);

    std::string path_;
    Descriptor descriptor_;
    std::uint64_t device_ = 0;
};

}  // namespace tenon::host
