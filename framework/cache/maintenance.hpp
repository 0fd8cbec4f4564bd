#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <vector>

#include <boost/describe/class.hpp>

#include "tenon/sdk/fault.hpp"
#include "tenon/sdk/path.hpp"

// Looking after a cache. All of it is safe while runs use the cache, and none of it touches
// anything there that Tenon did not name. A cache that does not exist is empty.

namespace tenon::cache {

struct CacheStats {
    Path cache;
    std::uint64_t entries = 0;
    std::uint64_t bytes = 0;
    std::uint64_t set_aside = 0;  ///< Damaged entries, which `prune` removes.
};

BOOST_DESCRIBE_STRUCT(CacheStats, (), (cache, entries, bytes, set_aside))

CacheStats cache_stats(const Path& cache);

struct CacheVerification {
    Path cache;
    std::uint64_t entries = 0;
    std::vector<Fault> faults;
};

BOOST_DESCRIBE_STRUCT(CacheVerification, (), (cache, entries, faults))

/// Rehashes every entry, and changes nothing.
CacheVerification verify_cache(const Path& cache);

struct PruneRules {
    std::optional<std::uint64_t> max_size;  ///< Bytes to keep, of the most recently used entries.
    std::optional<std::chrono::milliseconds> older_than;  ///< Since an entry was last used.
    bool dry_run = false;
};

struct Pruned {
    Path cache;
    bool dry_run = false;
    std::uint64_t removed = 0;
    std::uint64_t removed_bytes = 0;
    std::uint64_t kept = 0;
    std::uint64_t kept_bytes = 0;
};

BOOST_DESCRIBE_STRUCT(Pruned, (), (cache, dry_run, removed, removed_bytes, kept, kept_bytes))

/// Removes the entries that the rules name, those set aside, and what killed runs left half made.
Pruned prune_cache(const Path& cache, const PruneRules& rules);

}  // namespace tenon::cache
