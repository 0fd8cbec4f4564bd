#pragma once

#include <deque>
#include <map>
#include <mutex>
#include <set>

#include "tenon/cache/read_sets.hpp"
#include "tenon/evidence/run_writer.hpp"
#include "tenon/runtime/messages.hpp"

namespace tenon::parallel {

struct SettledReads {
    cache::SharedReads reads;
    std::vector<std::string> doubts;  ///< Why the result must not be cached.
};

/// Turns what workers saw into sets of reads, and keeps each set in the run once. Safe to use from
/// many threads.
class ObservedSets {
public:
    ObservedSets(const cache::Surroundings& surroundings, cache::ReadSets& read_sets,
                 evidence::RunWriter& run);

    /// The fingerprints of the latest sets, which a worker need not send again.
    std::vector<Digest> recent() const;

    /// Takes the digests that the worker left out, through the memo.
    SettledReads settle(runtime::ObservedReads observed);

    /// For the set of a result that is reused.
    void keep(const cache::SharedReads& reads);

    std::vector<Digest> kept() const;

private:
    evidence::Fact with_answer(runtime::ObservedRead read, std::vector<std::string>& doubts) const;

    const cache::Surroundings& surroundings_;
    cache::ReadSets& read_sets_;
    evidence::RunWriter& run_;

    mutable std::mutex mutex_;
    std::map<Digest, cache::SharedReads> by_fingerprint_;
    std::deque<Digest> recent_;
    std::set<Digest> kept_;
};

}  // namespace tenon::parallel
