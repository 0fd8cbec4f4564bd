// The keywords that try a rule without needing it to hold: anyOf, oneOf, not and if.

#include <array>
#include <set>
#include <utility>

#include "tenon/registry/validator/evaluator.hpp"

namespace tenon::registry::validator {
namespace {

void add_covered(std::vector<bool>& covered, const std::vector<bool>& more) {
    for (std::size_t position = 0; position < more.size(); ++position) {
        covered[position] = covered[position] || more[position];
    }
}

void keep_shared_marks(std::vector<MarkedField>& marked, const std::vector<MarkedField>& others) {
    const std::set<MarkedField> shared(others.begin(), others.end());
    std::erase_if(marked, [&](const MarkedField& field) { return !shared.contains(field); });
}

}  // namespace

Evaluator::Trial Evaluator::try_rule(const Visit& visit, const Rule& rule) {
    Trial trial{.rule = &rule};
    if (visit.covered != nullptr) {
        trial.covered.resize(visit.covered->size());
    }

    Failures* const failures = std::exchange(failures_, nullptr);
    auto* const marked = std::exchange(marked_, marked_ != nullptr ? &trial.marked : nullptr);
    trial.truth = evaluate(rule, visit.value, visit.place,
                           visit.covered != nullptr ? &trial.covered : nullptr);
    failures_ = failures;
    marked_ = marked;
    return trial;
}

Truth Evaluator::suppose(const Rule& rule, const json::value& value, const Place& place,
                         Covered* covered) {
    Failures* const failures = std::exchange(failures_, nullptr);
    auto* const marked = std::exchange(marked_, nullptr);
    const bool supposing = std::exchange(supposing_, true);

    const Truth truth = evaluate(rule, value, place, covered);

    failures_ = failures;
    marked_ = marked;
    supposing_ = supposing;
    return truth;
}

void Evaluator::check_alternatives(Visit& visit, std::span<const Rule* const> branches,
                                   bool exclusive) {
    const bool needs_every_branch = exclusive || marked_ != nullptr || visit.covered != nullptr;

    std::vector<Trial> possible;
    std::size_t certain = 0;
    for (const Rule* branch : branches) {
        Trial trial = try_rule(visit, *branch);
        if (trial.truth == Truth::yes && !needs_every_branch) {
            return;
        }
        certain += trial.truth == Truth::yes ? 1 : 0;
        if (trial.truth != Truth::no) {
            possible.push_back(std::move(trial));
        }
    }

    if (possible.empty()) {
        explain_no_branch(visit, branches, exclusive);
        return;
    }
    if (exclusive && certain > 1) {
        explain_several_branches(visit, possible);
    }

    const bool doubt_matters = certain == 0 || exclusive || visit.covered != nullptr;
    if (certain < possible.size() && doubt_matters) {
        visit.require(Truth::maybe);
    }
    adopt(visit, possible);
}

/// Takes over the marks of the branches that hold. If none is sure to, a mark must be in them all.
void Evaluator::adopt(Visit& visit, std::vector<Trial>& trials) {
    if (visit.covered != nullptr) {
        for (const Trial& trial : trials) {
            add_covered(*visit.covered, trial.covered);
        }
    }
    if (marked_ == nullptr) {
        return;
    }

    if (std::ranges::find(trials, Truth::yes, &Trial::truth) != trials.end()) {
        std::erase_if(trials, [](const Trial& trial) { return trial.truth != Truth::yes; });
    } else {
        // That a field may also be null leaves no doubt about what it is otherwise.
        std::erase_if(trials, [](const Trial& trial) { return trial.rule->types == null_type; });
        while (trials.size() > 1) {
            keep_shared_marks(trials.front().marked, trials.back().marked);
            trials.pop_back();
        }
    }

    for (Trial& trial : trials) {
        std::ranges::move(trial.marked, std::back_inserter(*marked_));
    }
}

void Evaluator::explain_no_branch(Visit& visit, std::span<const Rule* const> branches,
                                  bool exclusive) {
    visit.truth = Truth::no;
    if (failures_ == nullptr) {
        return;
    }

    if (visit.value.is_object() && std::ranges::all_of(branches, &Rule::only_requires_keys)) {
        Failure* failure = fail(visit, Broken::no_key_group);
        failure->exclusive = exclusive;
        for (const Rule* branch : branches) {
            failure->groups.push_back(branch->required);
        }
        return;
    }

    Failures* const failures = failures_;
    auto* const marked = std::exchange(marked_, nullptr);
    std::vector<FailedBranch> failed(branches.size());
    for (std::size_t index = 0; index < branches.size(); ++index) {
        failed[index].rule = branches[index];
        failures_ = &failed[index].failures;
        evaluate(*branches[index], visit.value, visit.place, visit.covered);
    }
    failures_ = failures;
    marked_ = marked;

    Failures meant =
        failures_of_meant_branch(std::move(failed), visit.place.pointer(), visit.value);
    std::ranges::move(meant, std::back_inserter(*failures_));
}

void Evaluator::explain_several_branches(Visit& visit, const std::vector<Trial>& trials) {
    const bool are_key_groups =
        visit.value.is_object() &&
        std::ranges::all_of(trials, &Rule::only_requires_keys, &Trial::rule);

    Failure* failure = fail(visit, are_key_groups ? Broken::key_groups : Broken::several_forms);
    if (failure != nullptr) {
        for (const Trial& trial : trials) {
            failure->groups.push_back(trial.rule->required);
        }
    }
}

void Evaluator::check_negation(Visit& visit) {
    const Rule& negated = *visit.rule.negated;
    const Truth truth = suppose(negated, visit.value, visit.place, nullptr);
    if (truth == Truth::maybe) {
        visit.require(Truth::maybe);
    } else if (truth == Truth::yes) {
        Failure* failure = fail(visit, Broken::negation);
        if (failure != nullptr && visit.value.is_object() && negated.only_requires_keys()) {
            failure->keys = negated.required;
        }
    }
}

void Evaluator::check_condition(Visit& visit) {
    const Rule& rule = visit.rule;

    Covered covered(visit.covered != nullptr ? visit.covered->size() : 0);
    const Truth truth = suppose(*rule.condition, visit.value, visit.place,
                                visit.covered != nullptr ? &covered : nullptr);
    if (truth != Truth::no && visit.covered != nullptr) {
        add_covered(*visit.covered, covered);
    }

    if (truth != Truth::maybe) {
        if (const Rule* branch = truth == Truth::yes ? rule.then_rule : rule.else_rule) {
            apply_in_place(visit, *branch);
        }
        return;
    }

    // Either branch may turn out to apply, and a missing one always holds.
    visit.require(Truth::maybe);
    const Rule* only = rule.then_rule != nullptr ? rule.then_rule : rule.else_rule;
    if (rule.then_rule != nullptr && rule.else_rule != nullptr) {
        check_alternatives(visit, std::array{rule.then_rule, rule.else_rule}, false);
    } else if (only != nullptr && visit.covered != nullptr) {
        add_covered(*visit.covered, try_rule(visit, *only).covered);
    }
}

}  // namespace tenon::registry::validator
