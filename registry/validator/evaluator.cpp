#include "tenon/registry/validator/evaluator.hpp"

#include "tenon/registry/placeholder.hpp"
#include "tenon/sdk/fault.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::registry::validator {
namespace {

Truth is_among(const json::value& value, const Choices& choices) {
    Truth truth = Truth::no;
    for (auto choice = choices.begin(); truth != Truth::yes && choice != choices.end(); ++choice) {
        truth = std::max(truth, equals(value, **choice));
    }
    return truth;
}

bool matches(const Pattern& pattern, std::string_view text, const Place& place) {
    try {
        return pattern.search(text);
    } catch (Error& error) {
        error.faults().front().pointer = place.pointer();
        throw;
    }
}

/// The number of items or members that the rule's `unevaluated*` keyword must account for.
std::size_t count_to_cover(const Rule& rule, const json::value& value) {
    if (rule.unevaluated_items != nullptr && value.is_array()) {
        return value.get_array().size();
    }
    if (rule.unevaluated_properties != nullptr && value.is_object()) {
        return value.get_object().size();
    }
    return 0;
}

}  // namespace

Truth Evaluator::evaluate(const Rule& rule, const json::value& value, const Place& place,
                          Covered* covered) {
    const Descent descent(depth_);
    const bool extends_scope = !rule.resource->dynamic_anchors.empty();
    if (extends_scope) {
        dynamic_scope_.push_back(rule.resource);
    }

    Visit visit{.rule = rule, .value = value, .place = place, .covered = covered};
    if (const std::size_t count = count_to_cover(rule, value); count > 0) {
        Covered covered_here(count);
        visit.covered = &covered_here;
        apply_keywords(visit);
        check_unevaluated(visit);
        if (covered != nullptr) {
            covered->assign(count, true);
        }
    } else {
        apply_keywords(visit);
    }

    if (extends_scope) {
        dynamic_scope_.pop_back();
    }
    if (rule.mark && marked_ != nullptr && visit.truth != Truth::no && !place.is_key) {
        marked_->push_back({place.pointer(), *rule.mark});
    }
    return visit.truth;
}

void Evaluator::apply_keywords(Visit& visit) {
    const Rule& rule = visit.rule;

    // A value of the wrong kind gets that one message.
    check_kind(visit);
    if (visit.truth == Truth::no) {
        return;
    }

    if (visit.value.is_object()) {
        check_map(visit);
    } else if (visit.value.is_array()) {
        check_list(visit);
    } else if (visit.value.is_number()) {
        check_number(visit);
    } else if (visit.value.is_string() && !is_unknown(visit.value)) {
        check_text(visit);
    }

    check_references(visit);
    for (const Rule* part : rule.all_of) {
        apply_in_place(visit, *part);
    }
    if (!rule.any_of.empty() && !is_settled(visit)) {
        check_alternatives(visit, rule.any_of, false);
    }
    if (!rule.one_of.empty() && !is_settled(visit)) {
        check_alternatives(visit, rule.one_of, true);
    }
    if (rule.negated != nullptr && !is_settled(visit)) {
        check_negation(visit);
    }
    if (rule.condition != nullptr && !is_settled(visit)) {
        check_condition(visit);
    }
}

void Evaluator::check_kind(Visit& visit) {
    const Rule& rule = visit.rule;
    if (rule.never) {
        fail(visit, Broken::forbidden);
        return;
    }
    if (is_unknown(visit.value)) {
        visit.require(Truth::maybe);
        return;
    }

    for (const Choices& choices : rule.choices) {
        visit.require(is_among(visit.value, choices));
        if (visit.truth == Truth::no) {
            if (Failure* failure =
                    fail(visit, choices.empty() ? Broken::forbidden : Broken::kind)) {
                failure->choices = choices;
            }
            return;
        }
    }

    if ((rule.types & type_of(visit.value)) == 0) {
        if (Failure* failure = fail(visit, Broken::kind)) {
            failure->types = rule.types;
        }
    }
}

void Evaluator::check_number(Visit& visit) {
    const Rule& rule = visit.rule;
    const long double number = exact_number(visit.value);

    if (rule.minimum != nullptr && number < exact_number(*rule.minimum)) {
        fail(visit, Broken::minimum);
    } else if (rule.maximum != nullptr && number > exact_number(*rule.maximum)) {
        fail(visit, Broken::maximum);
    } else if (rule.exclusive_minimum != nullptr &&
               number <= exact_number(*rule.exclusive_minimum)) {
        fail(visit, Broken::exclusive_minimum);
    } else if (rule.exclusive_maximum != nullptr &&
               number >= exact_number(*rule.exclusive_maximum)) {
        fail(visit, Broken::exclusive_maximum);
    } else if (rule.multiple_of != nullptr && !is_multiple(visit.value, *rule.multiple_of)) {
        fail(visit, Broken::multiple);
    }
}

void Evaluator::check_text(Visit& visit) {
    const Rule& rule = visit.rule;
    const bool bounds_length = rule.length != CountRange();
    if (!bounds_length && !rule.pattern) {
        return;
    }

    // A file has any length and pattern, so it must not be caught by `not` or decide an `if`.
    if (is_file_handle(visit.value)) {
        visit.require(supposing_ ? Truth::maybe : Truth::yes);
        return;
    }

    const std::string_view text = visit.value.get_string();
    if (bounds_length && !rule.length.holds(character_count(text))) {
        fail(visit, Broken::length);
    } else if (rule.pattern && !matches(*rule.pattern, text, visit.place)) {
        fail(visit, Broken::pattern);
    }
}

void Evaluator::check_references(Visit& visit) {
    const Rule& rule = visit.rule;
    if (rule.reference != nullptr) {
        apply_in_place(visit, *rule.reference);
    }
    if (rule.dynamic_reference == nullptr) {
        return;
    }

    const auto outermost = std::ranges::find_if(dynamic_scope_, [&](const Resource* resource) {
        return resource->dynamic_anchors.contains(rule.dynamic_anchor);
    });
    apply_in_place(visit, outermost != dynamic_scope_.end()
                              ? *(*outermost)->dynamic_anchors.at(rule.dynamic_anchor)
                              : *rule.dynamic_reference);
}

void Evaluator::apply_in_place(Visit& visit, const Rule& rule) {
    if (!is_settled(visit)) {
        visit.require(evaluate(rule, visit.value, visit.place, visit.covered));
    }
}

Failure* Evaluator::fail(Visit& visit, Broken broken) {
    visit.truth = Truth::no;
    if (failures_ == nullptr) {
        return nullptr;
    }

    const Place& place = visit.place;
    const std::string_view of_field = place.field != nullptr ? place.field->find_description() : "";
    failures_->push_back({.broken = broken,
                          .rule = &visit.rule,
                          .value = place.is_key ? nullptr : &visit.value,
                          .pointer = place.pointer(),
                          .subject = place.subject(),
                          .description = of_field.empty() ? visit.rule.description : of_field,
                          .key = place.is_key ? place.key : std::string_view()});
    return &failures_->back();
}

}  // namespace tenon::registry::validator
