#include "tenon/cache/read_sets.hpp"

#include <fmt/format.h>

#include "tenon/cache/key.hpp"
#include "tenon/cache/left_files.hpp"
#include "tenon/sdk/record.hpp"

namespace tenon::cache {

SharedReads ReadSets::intern(evidence::ReadSet set) {
    std::string text = record_text(set);
    const Digest digest = Digest::of(text);
    return keep({digest, std::move(text), std::move(set)});
}

SharedReads ReadSets::load(const Path& file, const Digest& digest) {
    {
        const std::lock_guard guard(sets_mutex_);
        if (const auto known = sets_.find(digest); known != sets_.end()) {
            return known->second;
        }
    }

    std::string text = File::open(file, Links::refuse).read_all();
    if (Digest::of(text) != digest) {
        throw Error("INVALID_RECORD", fmt::format("{} has changed", file.filename().string()));
    }
    auto set = parse_record<evidence::ReadSet>(text);
    return keep({digest, std::move(text), std::move(set)});
}

std::vector<std::string> ReadSets::changes(const KnownReads& reads) {
    const std::lock_guard guard(answers_mutex_);
    auto known = changes_.find(reads.digest);
    if (known == changes_.end()) {
        known = changes_.emplace(reads.digest, find_changes(reads.set)).first;
    }
    return known->second;
}

void ReadSets::forget_answers() {
    const std::lock_guard guard(answers_mutex_);
    answers_.clear();
    changes_.clear();
}

SharedReads ReadSets::keep(KnownReads reads) {
    const std::lock_guard guard(sets_mutex_);
    SharedReads& kept = sets_[reads.digest];
    if (!kept) {
        kept = std::make_shared<const KnownReads>(std::move(reads));
    }
    return kept;
}

std::vector<std::string> ReadSets::find_changes(const evidence::ReadSet& set) {
    std::vector<std::string> changed;
    for (const Fact& fact : set.reads) {
        const auto [answer, is_new] = answers_.try_emplace({fact.kind, fact.subject});
        if (is_new) {
            answer->second = surroundings_.answer(fact.kind, fact.subject);
        }
        if (!bears_out(fact.answer, answer->second)) {
            changed.push_back(describe_change(fact, answer->second));
        }
    }

    const bool was_copied = set.folder && *set.folder != surroundings_.folder().string() &&
                            status_of(*set.folder).is_directory();
    if (changed.empty() && was_copied) {
        const Surroundings original = surroundings_.seen_from(*set.folder);
        for (Fact fact : set.reads) {
            if (fact.kind == FactKind::program || fact.subject.starts_with('/')) {
                continue;
            }
            const std::string now = original.answer(fact.kind, fact.subject);
            if (!bears_out(fact.answer, now)) {
                fact.subject = original.locate(fact.subject).string();
                changed.push_back(describe_change(fact, now));
            }
        }
    }

    keep_first_reasons(changed);
    return changed;
}

}  // namespace tenon::cache
