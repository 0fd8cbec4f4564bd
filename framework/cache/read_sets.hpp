#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "tenon/cache/surroundings.hpp"

namespace tenon::cache {

/// A set of reads with its file's text, which is what names it.
struct KnownReads {
    Digest digest;
    std::string text;
    evidence::ReadSet set;
};

using SharedReads = std::shared_ptr<const KnownReads>;

/// The sets of observed reads that one run meets. Each is read once, and each distinct file in them
/// is checked once. Safe to use from many threads.
class ReadSets {
public:
    explicit ReadSets(const Surroundings& surroundings) : surroundings_(surroundings) {}

    SharedReads intern(evidence::ReadSet set);

    /// Throws INVALID_RECORD unless the file has that digest.
    SharedReads load(const Path& file, const Digest& digest);

    /// A sentence for each read that would now find something else, up to a few.
    std::vector<std::string> changes(const KnownReads& reads);

    /// Call when a step may have changed something outside its own directory.
    void forget_answers();

private:
    SharedReads keep(KnownReads reads);
    std::vector<std::string> find_changes(const evidence::ReadSet& set);
    std::vector<std::string> find_changes_by_copying(const evidence::ReadSet& set) const;

    const Surroundings& surroundings_;

    std::mutex sets_mutex_;
    std::map<Digest, SharedReads> sets_;

    std::mutex answers_mutex_;
    std::map<std::pair<FactKind, std::string>, std::string> answers_;
    std::map<Digest, std::vector<std::string>> changes_;
};

}  // namespace tenon::cache
