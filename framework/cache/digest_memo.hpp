#pragma once

#include <array>
#include <atomic>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "tenon/sdk/content.hpp"

namespace boost::interprocess {
class mapped_region;
}

namespace tenon::cache {

/// Remembers digests by file identity, so that an unchanged file costs one `stat`. It trusts no
/// file that could still change unnoticed within the clock's tick. Safe to use from many threads.
class DigestMemo {
public:
    /// Below this size, reading a file costs little more than remembering it.
    static constexpr std::uint64_t large_file = 32UL * 1024;

    /// A memo that starts empty and is never saved.
    DigestMemo();

    /// Starts from what the file holds. One that is missing or damaged holds nothing.
    explicit DigestMemo(Path file);

    ~DigestMemo();

    /// Of the regular file at `path`, whose status has just been taken.
    Content content_of(const Path& path, const FileStatus& status);

    /// Nothing unless the digest is known without reading.
    std::optional<Content> recall(const FileStatus& status);

    /// For a file that Tenon has just written or linked, read-only, whose digest it knows.
    void vouch(const Path& path, const FileStatus& status, const Digest& sha256);

    /// Whether a file or directory of Tenon's own is exactly this content.
    bool holds(const Path& path, const Content& expected);

    /// Writes the file, if it can and anything was learnt. `synced` is a directory whose file
    /// system the caller has just synced; the others that hold new entries are synced here.
    void save(const std::optional<Path>& synced = {});

private:
    struct Entry {
        FileIdentity identity;
        Digest sha256;
    };

    /// Device and inode.
    using Inode = std::pair<std::uint64_t, std::uint64_t>;

    void load();
    void write(const std::optional<Path>& synced);
    bool holds_file(const Path& path, const Member& expected);
    std::vector<Entry> entries_to_save() const;

    Path file_;
    std::unique_ptr<boost::interprocess::mapped_region> region_;
    std::span<const Entry> saved_;  ///< Sorted.
    std::vector<std::atomic<bool>> used_;

    std::mutex mutex_;
    std::map<Inode, Entry> learnt_;
    std::map<std::uint64_t, Path> devices_;  ///< A path on each device that has a new entry.

    /// So that threads that want the same large file hash it once between them.
    std::array<std::mutex, 64> hashing_;
};

}  // namespace tenon::cache
