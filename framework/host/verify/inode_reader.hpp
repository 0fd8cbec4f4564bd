#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <unordered_map>
#include <utility>

#include "tenon/host/verify/open_directory.hpp"
#include "tenon/sdk/digest.hpp"

namespace tenon::host {

struct FileBytes {
    Digest sha256;
    std::uint64_t size = 0;
    bool executable = false;
    std::shared_ptr<const std::string> text;  ///< If it was asked for.
};

/// Reads files, and one that has many names only once. It follows no link, and remembers nothing
/// beyond its own life. Safe to use from many threads.
class InodeReader {
public:
    struct Wish {
        bool text = false;
        std::uint64_t largest = std::numeric_limits<std::uint64_t>::max();
    };

    /// `file` is named from `directory`. Nothing if it is larger than wished and not yet known.
    std::optional<FileBytes> read(const OpenDirectory& directory, const OpenDirectory::Entry& file,
                                  const Wish& wish);

private:
    /// The inode and then the device.
    using Place = std::pair<std::uint64_t, std::uint64_t>;

    struct HashOfPlace {
        std::size_t operator()(const Place& place) const noexcept { return place.first; }
    };

    struct Known {
        std::mutex reading;
        std::optional<FileBytes> bytes;

        /// A listing gave this file's true inode, so that further names need not be opened.
        bool is_listed_truly = false;

        bool has(const Wish& wish) const { return bytes && (bytes->text || !wish.text); }
    };

    /// Threads seldom want the same one at once.
    struct Shard {
        std::mutex mutex;
        std::unordered_map<Place, Known, HashOfPlace> known;
    };

    Shard& shard_of(const Place& place) { return shards_[place.first % shards_.size()]; }

    std::optional<FileBytes> recall(const Place& listed, const Wish& wish);

    std::array<Shard, 64> shards_;
};

}  // namespace tenon::host
