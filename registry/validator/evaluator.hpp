#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "tenon/registry/validator/comparison.hpp"
#include "tenon/registry/validator/failure.hpp"
#include "tenon/registry/validator/place.hpp"

namespace tenon::registry::validator {

/// Judges a value by a rule. `maybe` means that the answer depends on an unknown. One thread uses
/// it, and not again after it has thrown LIMIT_EXCEEDED.
class Evaluator {
public:
    /// With no `failures` it stops at the first. Marks come only from rules that are not broken.
    explicit Evaluator(Failures* failures = nullptr, std::vector<MarkedField>* marked = nullptr)
        : failures_(failures), marked_(marked) {}

    Truth evaluate(const Rule& rule, const json::value& value, const Place& place) {
        return evaluate(rule, value, place, nullptr);
    }

private:
    /// For `unevaluated*`: whether some rule has covered each member or item, by position.
    using Covered = std::vector<bool>;

    /// One rule being applied to one value.
    struct Visit {
        const Rule& rule;
        const json::value& value;
        const Place& place;
        Covered* covered = nullptr;  ///< Null unless somebody will ask.
        Truth truth = Truth::yes;

        void require(Truth part) { truth = std::min(truth, part); }

        void cover(std::size_t position) const {
            if (covered != nullptr) {
                (*covered)[position] = true;
            }
        }
    };

    /// What came of a rule that need not hold.
    struct Trial {
        const Rule* rule = nullptr;
        Truth truth = Truth::no;
        Covered covered;
        std::vector<MarkedField> marked;
    };

    // evaluator.cpp
    Truth evaluate(const Rule& rule, const json::value& value, const Place& place,
                   Covered* covered);
    void apply_keywords(Visit& visit);
    void check_kind(Visit& visit);
    void check_number(Visit& visit);
    void check_text(Visit& visit);
    void check_references(Visit& visit);
    void apply_in_place(Visit& visit, const Rule& rule);

    /// Breaks the visit. Gives the failure to complete, or null if none are wanted.
    Failure* fail(Visit& visit, Broken broken);

    bool is_settled(const Visit& visit) const {
        return visit.truth == Truth::no && failures_ == nullptr;
    }

    // evaluate_collections.cpp
    void check_list(Visit& visit);
    void check_contains(Visit& visit);
    void check_map(Visit& visit);
    void check_member(Visit& visit, const json::key_value_pair& member, const Rule& rule);
    void check_key(Visit& visit, std::string_view key);
    void check_required(Visit& visit, const Keys& keys, const Keys& needed_by);
    void check_unevaluated(Visit& visit);

    // evaluate_branches.cpp
    Trial try_rule(const Visit& visit, const Rule& rule);
    Truth suppose(const Rule& rule, const json::value& value, const Place& place, Covered* covered);
    void check_alternatives(Visit& visit, std::span<const Rule* const> branches, bool exclusive);
    void adopt(Visit& visit, std::vector<Trial>& trials);
    void explain_no_branch(Visit& visit, std::span<const Rule* const> branches, bool exclusive);
    void explain_several_branches(Visit& visit, const std::vector<Trial>& trials);
    void check_negation(Visit& visit);
    void check_condition(Visit& visit);

    Failures* failures_;
    std::vector<MarkedField>* marked_;
    std::vector<const Resource*> dynamic_scope_;
    bool supposing_ = false;  ///< Inside `not` or `if`, where to hold is not always to pass.
    int depth_ = 0;
};

}  // namespace tenon::registry::validator
