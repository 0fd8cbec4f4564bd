// Which alternative of an `anyOf` or a `oneOf` the user had in mind.

#include <algorithm>
#include <map>
#include <tuple>

#include "tenon/registry/validator/failure.hpp"

namespace tenon::registry::validator {
namespace {

/// The failure by which a branch takes no such value at all, or null.
const Failure* find_outright_refusal(const FailedBranch& branch, std::string_view pointer) {
    const auto found = std::ranges::find_if(branch.failures, [&](const Failure& failure) {
        return failure.pointer == pointer &&
               (failure.broken == Broken::kind || failure.broken == Broken::forbidden);
    });
    return found != branch.failures.end() ? &*found : nullptr;
}

/// Makes a failure also offer what another would have accepted.
void widen(Failure& failure, const Failure& other) {
    failure.types |= other.types;
    failure.choices.insert(failure.choices.end(), other.choices.begin(), other.choices.end());
    if (failure.broken == Broken::unknown_key) {
        failure.keys.insert(failure.keys.end(), other.keys.begin(), other.keys.end());
    }
}

Failure merged_refusal(const std::vector<FailedBranch>& branches, std::string_view pointer) {
    Failure merged = *find_outright_refusal(branches.front(), pointer);
    for (std::size_t index = 1; index < branches.size(); ++index) {
        const Failure& refusal = *find_outright_refusal(branches[index], pointer);
        widen(merged, refusal);
        if (refusal.broken == Broken::kind) {
            merged.broken = Broken::kind;
        }
    }
    return merged;
}

bool offers_choices(const Rule* rule) {
    return rule != nullptr && (!rule->choices.empty() || offers_choices(rule->reference));
}

/// The members of the value for which a branch lists choices, and which it accepts.
std::size_t count_matching_tags(const FailedBranch& branch, std::string_view pointer,
                                const json::value& value) {
    const auto is_matching_tag = [&](const json::key_value_pair& member) {
        if (!offers_choices(branch.rule->find_property(member.key()))) {
            return false;
        }
        const std::string at = std::string(pointer) + pointer_step(member.key());
        return std::ranges::find(branch.failures, at, &Failure::pointer) == branch.failures.end();
    };
    const json::object* map = value.if_object();
    return map != nullptr ? static_cast<std::size_t>(std::ranges::count_if(*map, is_matching_tag))
                          : 0;
}

/// A tag such as `kind: line` says which branch is meant, however much else is wrong.
void keep_best_tagged(std::vector<FailedBranch>& branches, std::string_view pointer,
                      const json::value& value) {
    const auto tags = [&](const FailedBranch& branch) {
        return count_matching_tags(branch, pointer, value);
    };
    const std::size_t most = tags(*std::ranges::max_element(branches, {}, tags));
    std::erase_if(branches, [&](const FailedBranch& branch) { return tags(branch) < most; });
}

/// The same keyword of two branches is one fault only if it can be said to offer what both do.
auto identity_of(const Failure& failure) {
    const bool can_merge = failure.broken == Broken::kind ||
                           failure.broken == Broken::unknown_key ||
                           failure.broken == Broken::missing_key;
    return std::tuple(failure.broken, std::string_view(failure.pointer), failure.key,
                      can_merge ? nullptr : failure.rule);
}

Failures common_failures(const std::vector<FailedBranch>& branches) {
    Failures common = branches.front().failures;
    for (std::size_t index = 1; index < branches.size(); ++index) {
        std::map<decltype(identity_of(common.front())), const Failure*> others;
        for (const Failure& failure : branches[index].failures) {
            others.emplace(identity_of(failure), &failure);
        }

        std::erase_if(
            common, [&](const Failure& failure) { return !others.contains(identity_of(failure)); });
        for (Failure& failure : common) {
            widen(failure, *others.at(identity_of(failure)));
        }
    }
    return common;
}

/// Less is nearer. Keys that do not fit weigh more than values that do not.
std::pair<std::ptrdiff_t, std::size_t> distance_of(const FailedBranch& branch,
                                                   std::string_view pointer) {
    const auto misfits = std::ranges::count(branch.failures, pointer, &Failure::pointer);
    return {misfits, branch.failures.size()};
}

}  // namespace

Failures failures_of_meant_branch(std::vector<FailedBranch> branches, std::string_view pointer,
                                  const json::value& value) {
    const auto refuses_outright = [&](const FailedBranch& branch) {
        return find_outright_refusal(branch, pointer) != nullptr;
    };
    if (std::ranges::all_of(branches, refuses_outright)) {
        return {merged_refusal(branches, pointer)};
    }
    std::erase_if(branches, refuses_outright);
    keep_best_tagged(branches, pointer, value);

    Failures common = common_failures(branches);
    if (!common.empty()) {
        return common;
    }

    const auto distance = [&](const FailedBranch& branch) { return distance_of(branch, pointer); };
    return std::move(std::ranges::min_element(branches, {}, distance)->failures);
}

}  // namespace tenon::registry::validator
