#include "tenon/parallel/observed_sets.hpp"

#include "tenon/runtime/observe/sighting.hpp"

namespace tenon::parallel {
namespace {

constexpr std::size_t most_recent_sets = 4;

bool has_identity(const Path& path, const FileIdentity& identity) {
    if (!is_present(path)) {
        return false;
    }

    // Each machine has its own number for a shared file system.
    FileIdentity found = status_of(path).identity;
    found.device = identity.device;
    return found == identity;
}

bool is_in_folder(const evidence::Fact& fact) {
    return fact.kind != evidence::FactKind::program && !fact.subject.starts_with('/');
}

}  // namespace

ObservedSets::ObservedSets(const cache::Surroundings& surroundings, cache::ReadSets& read_sets,
                           evidence::RunWriter& run)
    : surroundings_(surroundings), read_sets_(read_sets), run_(run) {}

std::vector<Digest> ObservedSets::recent() const {
    const std::lock_guard guard(mutex_);
    return {recent_.begin(), recent_.end()};
}

SettledReads ObservedSets::settle(runtime::ObservedReads observed) {
    SettledReads settled{.doubts = std::move(observed.doubts)};

    std::unique_lock guard(mutex_);
    if (const auto known = by_fingerprint_.find(observed.fingerprint);
        known != by_fingerprint_.end()) {
        settled.reads = known->second;
        return settled;
    }
    guard.unlock();

    evidence::ReadSet set{.node_local = std::move(observed.node_local)};
    set.reads.reserve(observed.reads.size());
    for (runtime::ObservedRead& read : observed.reads) {
        // A compute node may have other programs on its PATH than this machine has.
        if (set.node_local && read.kind == evidence::FactKind::program &&
            !surroundings_.holds(read)) {
            set.node_local->push_back({read.kind, read.subject, read.answer});
        } else {
            set.reads.push_back(with_answer(std::move(read), settled.doubts));
        }
    }
    if (set.node_local && set.node_local->empty()) {
        set.node_local.reset();
    }
    if (std::ranges::any_of(set.reads, is_in_folder)) {
        set.folder = surroundings_.folder().string();
    }

    settled.reads = read_sets_.intern(std::move(set));
    keep(settled.reads);

    guard.lock();
    if (settled.doubts.empty() &&
        by_fingerprint_.emplace(observed.fingerprint, settled.reads).second) {
        recent_.push_front(observed.fingerprint);
        recent_.resize(std::min(recent_.size(), most_recent_sets));
    }
    return settled;
}

evidence::Fact ObservedSets::with_answer(runtime::ObservedRead read,
                                         std::vector<std::string>& doubts) const {
    if (read.identity) {
        read.answer = surroundings_.answer(read.kind, read.subject);

        // The digest is of the bytes that the step read only if the file has not changed since.
        if (!has_identity(surroundings_.locate(read.subject), *read.identity)) {
            const std::string doubt = runtime::changed_while_running(read.subject);
            if (std::ranges::find(doubts, doubt) == doubts.end()) {
                doubts.push_back(doubt);
            }
        }
    }
    return {read.kind, std::move(read.subject), std::move(read.answer)};
}

void ObservedSets::keep(const cache::SharedReads& reads) {
    const std::lock_guard guard(mutex_);
    if (kept_.insert(reads->digest).second) {
        run_.keep_read_set(reads->digest, reads->text);
    }
}

std::vector<Digest> ObservedSets::kept() const {
    const std::lock_guard guard(mutex_);
    return {kept_.begin(), kept_.end()};
}

}  // namespace tenon::parallel
