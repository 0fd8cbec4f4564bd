#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "tenon/sdk/file.hpp"

namespace tenon {

/// Remembers what was parsed from files for as long as they stay unchanged. The "sources" hook is
/// called for every case of a study, and mostly with the same files. Safe to use from many threads.
template <class Parsed>
class ParsedFiles {
public:
    /// `parse` takes the file's bytes, and must be the same function in every call.
    template <class Parse>
    std::shared_ptr<const Parsed> get(const Path& path, const Parse& parse) {
        const std::lock_guard lock(mutex_);

        const auto known = entries_.find(path.string());
        if (known != entries_.end() && known->second.identity == status_of(path).identity) {
            return known->second.parsed;
        }

        // Judged before the reading: a write in the same tick would leave the identity as it is.
        File file = File::open(path);
        const FileIdentity identity = file.opened_status().identity;
        const bool is_settled = identity.is_settled();

        auto parsed = std::make_shared<const Parsed>(parse(file.read_all()));
        if (entries_.size() == most_entries) {
            entries_.clear();
        }
        if (is_settled) {
            entries_[path.string()] = {.identity = identity, .parsed = parsed};
        }
        return parsed;
    }

private:
    static constexpr std::size_t most_entries = 10'000;

    struct Entry {
        FileIdentity identity;
        std::shared_ptr<const Parsed> parsed;
    };

    std::mutex mutex_;
    std::map<std::string, Entry> entries_;
};

}  // namespace tenon
