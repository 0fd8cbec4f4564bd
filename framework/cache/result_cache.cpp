#include "tenon/cache/result_cache.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <cerrno>
#include <cstdio>

#include "tenon/evidence/layout.hpp"
#include "tenon/sdk/directory.hpp"
#include "tenon/sdk/publish.hpp"

namespace tenon::cache {
namespace {

/// False if an entry has that name already.
bool publish_entry(const Path& temporary, const Path& entry) {
    if (std::rename(temporary.c_str(), entry.c_str()) == 0) {
        return true;
    }
    if (errno != ENOTEMPTY && errno != EEXIST) {
        throw_system_error("create", entry.string());
    }
    return false;
}

}  // namespace

bool remove_entry(const Path& entry) {
    const Path doomed = entry.parent_path() / temporary_name();
    if (std::rename(entry.c_str(), doomed.c_str()) != 0) {
        if (errno == ENOENT) {
            return false;
        }
        throw_system_error("remove", entry.string());
    }
    remove_tree(doomed);
    return true;
}

ResultCache::ResultCache(Path directory, evidence::CacheMode mode, const Surroundings& surroundings,
                         ReadSets& read_sets)
    : directory_(std::move(directory)),
      mode_(mode),
      surroundings_(surroundings),
      read_sets_(read_sets) {}

Lookup ResultCache::look_up(const Digest& key, bool wants_observation) {
    {
        const std::lock_guard guard(mutex_);
        if (stored_.contains(key)) {
            return {};
        }
    }

    Lookup lookup;
    try {
        lookup.entry = Entry::open(directory_ / key.hex(), key);
        if (lookup.entry) {
            check_reads(*lookup.entry, wants_observation, lookup);
        }
    } catch (const Error& error) {
        if (error.fault().code != "CACHE_DAMAGED") {
            throw;
        }
        lookup.refusals = {reject(error.fault())};
    }

    if (!lookup.refusals.empty()) {
        lookup.entry.reset();
    }
    return lookup;
}

void ResultCache::check_reads(const Entry& entry, bool wants_observation, Lookup& lookup) const {
    const std::optional<Digest>& digest = entry.result().observation.reads;
    if (!digest) {
        if (wants_observation && surroundings_.plugins().can_observe()) {
            lookup.refusals = {"the cached result was made without observing its reads"};
        }
        return;
    }

    try {
        lookup.reads = read_sets_.load(entry.directory() / evidence::entry_file::reads, *digest);
    } catch (const Error& error) {
        entry.refuse(error.what());
    }
    lookup.refusals = read_sets_.changes(*lookup.reads);
}

std::string ResultCache::reject(const Fault& damage) const {
    if (mode_ != evidence::CacheMode::readwrite) {
        return damage.message;
    }

    // Another run may have set it aside or pruned it first, which is as good.
    const Path entry = damage.path;
    const std::string name =
        std::string(set_aside_prefix) + entry.filename().string() + '-' + random_digits(8);
    const bool moved = std::rename(entry.c_str(), (directory_ / name).c_str()) == 0;
    return moved ? damage.message + "; it was set aside" : damage.message;
}

void ResultCache::touch(const Entry& entry) const {
    // If this fails the entry is only pruned sooner.
    if (mode_ == evidence::CacheMode::readwrite) {
        ::utimensat(AT_FDCWD, entry.directory().c_str(), nullptr, 0);
    }
}

void ResultCache::store(EntryManifest manifest, const EntryMeta& meta, const Path& case_directory,
                        const SharedReads& reads, bool replace) {
    {
        const std::lock_guard guard(mutex_);
        if (stored_.empty()) {
            make_cache_directory();
        }
        if (!stored_.insert(manifest.cache_key).second) {
            return;
        }
    }

    // Nothing is synced here: an entry that power loss tears fails its check when it is next used.
    const Path entry = directory_ / manifest.cache_key.hex();
    const Path temporary = directory_ / temporary_name();
    try {
        Entry::write(temporary, std::move(manifest), meta, case_directory,
                     reads ? std::string_view(reads->text) : std::string_view(),
                     surroundings_.memo(), shared_);
        if (replace) {
            remove_entry(entry);
        }
        if (!publish_entry(temporary, entry)) {
            remove_tree(temporary);
        }
    } catch (const Error&) {
        remove_tree(temporary);
        throw;
    }
}

void ResultCache::make_cache_directory() const {
    make_directories(directory_);

    // A cache that lies apart from any output root needs its own mark, to stay out of globs.
    const evidence::OutputRoot parent(directory_.parent_path());
    if (parent.cache() != directory_ || !status_of(parent.state()).exists()) {
        make_directory(evidence::OutputRoot(directory_).state());
    }
}

}  // namespace tenon::cache
