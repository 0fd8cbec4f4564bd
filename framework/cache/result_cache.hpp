#pragma once

#include <mutex>
#include <optional>
#include <string>
#include <unordered_set>
#include <vector>

#include "tenon/cache/entry.hpp"
#include "tenon/cache/read_sets.hpp"
#include "tenon/evidence/run_records.hpp"

namespace tenon::cache {

/// Starts the name of an entry that was found damaged. `cache prune` removes it.
constexpr std::string_view set_aside_prefix = ".damaged-";

/// Takes an entry out of the cache in one step, then deletes it. False if it had gone already.
bool remove_entry(const Path& entry);

struct Lookup {
    std::optional<Entry> entry;  ///< Current, though its files have yet to be verified.
    SharedReads reads;

    /// Why an entry with this key cannot be used. Empty if there is none.
    std::vector<std::string> refusals;
};

/// The cache, as one run uses it. Entries appear and vanish by rename, so any number of runs and
/// prunes may share it without a lock. Safe to use from many threads.
class ResultCache {
public:
    ResultCache(Path directory, evidence::CacheMode mode, const Surroundings& surroundings,
                ReadSets& read_sets);

    evidence::CacheMode mode() const { return mode_; }

    /// An entry that this run stored is not offered. Otherwise which of two equal steps ran would
    /// depend on timing.
    Lookup look_up(const Digest& key, bool wants_observation);

    /// Sets a damaged entry aside, if this run may write. Returns the reason for the user.
    std::string reject(const Fault& damage) const;

    /// Marks an entry as used now, for `prune`.
    void touch(const Entry& entry) const;

    /// Publishes a result. An entry that is there stays, unless `replace` says it is stale.
    void store(EntryManifest manifest, const EntryMeta& meta, const Path& case_directory,
               const SharedReads& reads, bool replace);

private:
    void check_reads(const Entry& entry, bool wants_observation, Lookup& lookup) const;
    void make_cache_directory() const;

    Path directory_;
    evidence::CacheMode mode_;
    const Surroundings& surroundings_;
    ReadSets& read_sets_;

    /// Apart from the run's own, so that no inode is in both the cache and the run that filled it.
    evidence::SharedFiles shared_;

    std::mutex mutex_;
    std::unordered_set<Digest> stored_;
};

}  // namespace tenon::cache
