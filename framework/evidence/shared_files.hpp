#pragma once

#include <memory>
#include <mutex>
#include <string_view>
#include <unordered_map>

#include "tenon/sdk/digest.hpp"
#include "tenon/sdk/file.hpp"

namespace tenon::evidence {

/// Writes read-only files, making those with equal bytes links to one inode: a link costs a
/// fraction of a new file. Safe to use from many threads.
///
/// Files that must survive each other's damage need separate instances.
class SharedFiles {
public:
    /// The path must not exist.
    Digest write(const Path& path, std::string_view bytes);

private:
    std::mutex mutex_;

    /// Held open, so that a link reaches these very bytes wherever the first name has gone.
    std::unordered_map<Digest, std::shared_ptr<File>> originals_;
};

}  // namespace tenon::evidence
