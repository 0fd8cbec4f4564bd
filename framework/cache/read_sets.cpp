#include "tenon/cache/read_sets.hpp"

#include <fmt/format.h>

#include "tenon/cache/key.hpp"
#include "tenon/cache/left_files.hpp"
#include "tenon/sdk/record.hpp"

namespace tenon::cache {
namespace {

/// Where a step that reached `path` by going up from the folder `from` would arrive from the folder
/// `to`. Nothing if that is the same place, or if no such branch is there.
std::optional<Path> counterpart_of(const std::string& path, Path from, Path to) {
    while (from.has_relative_path() && !is_within(path, from.string())) {
        from = from.parent_path();
        to = to.parent_path();
    }
    if (!from.has_relative_path() || to.empty() || from == to) {
        return std::nullopt;
    }

    const Path below = Path(path.substr(from.size())).relative_path();
    if (below.empty()) {
        return to;
    }
    return is_present(to / *below.begin()) ? std::optional(to / below) : std::nullopt;
}

}  // namespace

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

    if (changed.empty() && set.folder && *set.folder != surroundings_.folder().string()) {
        changed = find_changes_by_copying(set);
    }

    keep_first_reasons(changed);
    return changed;
}

/// A path does not show whether the step was told it outright or found it from the document's
/// folder. So in another folder, each read must hold in both senses.
std::vector<std::string> ReadSets::find_changes_by_copying(const evidence::ReadSet& set) const {
    const Surroundings original = surroundings_.seen_from(*set.folder);
    const bool has_original = status_of(*set.folder).is_directory();

    std::vector<std::string> changed;
    const auto check = [&](const Surroundings& world, Fact fact, const Path& place) {
        fact.subject = place.string();
        const std::string now = world.answer(fact.kind, fact.subject);
        if (!bears_out(fact.answer, now)) {
            changed.push_back(describe_change(fact, now));
        }
    };

    for (const Fact& fact : set.reads) {
        if (fact.kind == FactKind::program) {
            continue;
        }
        if (fact.subject.starts_with('/')) {
            if (const auto here =
                    counterpart_of(fact.subject, original.folder(), surroundings_.folder())) {
                check(surroundings_, fact, *here);
            }
        } else if (has_original) {
            check(original, fact, original.locate(fact.subject));
        }
    }
    return changed;
}

}  // namespace tenon::cache
