#include "tenon/cache/maintenance.hpp"

#include <algorithm>
#include <mutex>

#include <fmt/format.h>

#include "tenon/cache/result_cache.hpp"
#include "tenon/evidence/clock.hpp"
#include "tenon/evidence/layout.hpp"
#include "tenon/sdk/directory.hpp"
#include "tenon/sdk/parallel.hpp"
#include "tenon/sdk/publish.hpp"

namespace tenon::cache {
namespace {

/// A temporary directory this old belongs to no live run.
constexpr std::chrono::hours abandoned_after(24);

struct StoredEntry {
    Path directory;
    Digest key;
    std::uint64_t bytes = 0;
    std::chrono::nanoseconds idle{0};
};

std::chrono::nanoseconds idle_time(const Path& path) {
    const std::chrono::nanoseconds modified(status_of(path, Links::refuse).identity.modified_ns);
    return evidence::now().time_since_epoch() - modified;
}

std::vector<StoredEntry> list_entries(const Path& cache) {
    std::vector<StoredEntry> entries;
    for (const DirectoryEntry& entry : list_directory(cache)) {
        const std::optional<Digest> key = Digest::parse(entry.name);
        if (key && entry.type == FileType::directory) {
            entries.push_back({.directory = cache / entry.name, .key = *key});
        }
    }
    return entries;
}

std::vector<StoredEntry> measure_entries(const Path& cache) {
    std::vector<StoredEntry> entries = list_entries(cache);
    parallel_for(entries.size(), allowed_cpus(), [&](std::size_t index) {
        StoredEntry& entry = entries[index];
        entry.idle = idle_time(entry.directory);
        for (const DirectoryEntry& member : list_below(entry.directory)) {
            if (member.type == FileType::file) {
                entry.bytes += status_of(entry.directory / member.name).identity.size;
            }
        }
    });
    return entries;
}

void verify_entry(const StoredEntry& stored, DigestMemo& memo) {
    const std::optional<Entry> entry = Entry::open(stored.directory, stored.key);
    if (!entry) {
        return;
    }
    entry->verify(memo);

    const Path reads = stored.directory / evidence::entry_file::reads;
    if (const std::optional<Digest>& digest = entry->result().observation.reads) {
        const FileStatus status = status_of(reads, Links::refuse);
        if (!status.is_file() || memo.content_of(reads, status).sha256 != *digest) {
            entry->refuse(fmt::format("{} has changed", evidence::entry_file::reads));
        }
    }
}

void remove_debris(const Path& cache) {
    for (const DirectoryEntry& entry : list_directory(cache)) {
        const bool abandoned =
            is_temporary_name(entry.name) && idle_time(cache / entry.name) > abandoned_after;
        if (abandoned || entry.name.starts_with(set_aside_prefix)) {
            remove_tree(cache / entry.name);
        }
    }
}

}  // namespace

CacheStats cache_stats(const Path& cache) {
    CacheStats stats{.cache = cache};
    for (const StoredEntry& entry : measure_entries(cache)) {
        ++stats.entries;
        stats.bytes += entry.bytes;
    }
    for (const DirectoryEntry& entry : list_directory(cache)) {
        stats.set_aside += entry.name.starts_with(set_aside_prefix) ? 1 : 0;
    }
    return stats;
}

CacheVerification verify_cache(const Path& cache) {
    const std::vector<StoredEntry> entries = list_entries(cache);
    CacheVerification verification{.cache = cache, .entries = entries.size()};

    DigestMemo empty_memo;
    std::mutex mutex;
    parallel_for(entries.size(), allowed_cpus(), [&](std::size_t index) {
        try {
            verify_entry(entries[index], empty_memo);
        } catch (const Error& error) {
            // One that was pruned meanwhile is not damaged.
            if (status_of(entries[index].directory).exists()) {
                const std::lock_guard guard(mutex);
                verification.faults.push_back(error.fault());
                verification.faults.back().hint = "the next run that needs it computes it again";
            }
        }
    });

    std::ranges::sort(verification.faults, {}, &Fault::path);
    return verification;
}

Pruned prune_cache(const Path& cache, const PruneRules& rules) {
    std::vector<StoredEntry> entries = measure_entries(cache);
    std::ranges::stable_sort(entries, {}, &StoredEntry::idle);

    Pruned pruned{.cache = cache, .dry_run = rules.dry_run};
    bool is_full = false;
    for (const StoredEntry& entry : entries) {
        is_full = is_full || (rules.max_size && pruned.kept_bytes + entry.bytes > *rules.max_size);
        const bool is_old = rules.older_than && entry.idle >= *rules.older_than;

        if (!is_full && !is_old) {
            ++pruned.kept;
            pruned.kept_bytes += entry.bytes;
        } else if (rules.dry_run || remove_entry(entry.directory)) {
            ++pruned.removed;
            pruned.removed_bytes += entry.bytes;
        }
    }

    if (!rules.dry_run) {
        remove_debris(cache);
    }
    return pruned;
}

}  // namespace tenon::cache
