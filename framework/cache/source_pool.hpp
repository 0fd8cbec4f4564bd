#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "tenon/cache/surroundings.hpp"
#include "tenon/evidence/layout.hpp"

namespace tenon::cache {

/// The one retained copy of each source in an output root, which runs link to. A run takes a
/// source's bytes once, so all its steps get the bytes that were keyed, whatever happens to the
/// user's file meanwhile. Safe to use from many threads.
class SourcePool {
public:
    /// Keeps the pool from being swept while it lives.
    SourcePool(const evidence::OutputRoot& root, Surroundings& surroundings);

    /// The content of a source, whose files are now in the pool. `source` is a path from the
    /// document's folder, or absolute.
    const Content& retain(const std::string& source);

    /// Places content that `retain` gave.
    void place(const Content& content, const Path& destination);

    /// Removes the copies that no run links to, and returns their size. While any run is using the
    /// pool it does nothing.
    static std::uint64_t sweep(const evidence::OutputRoot& root);

private:
    struct Retained {
        std::mutex taking;
        std::optional<Content> content;
    };

    Content retain_file(const Path& original, const FileStatus& status);
    Content take_copy(const Path& original);
    Path copy_of(const Digest& sha256, bool executable) const;

    Path directory_;
    File lock_;
    Surroundings& surroundings_;

    std::mutex mutex_;
    std::map<std::string, Retained> retained_;
};

}  // namespace tenon::cache
