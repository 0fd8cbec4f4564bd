// Failures in the user's words.

#include <algorithm>
#include <set>
#include <tuple>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "tenon/registry/validator/comparison.hpp"
#include "tenon/registry/validator/failure.hpp"
#include "tenon/registry/validator/phrase.hpp"
#include "tenon/registry/validator/place.hpp"
#include "tenon/sdk/fault.hpp"
#include "tenon/sdk/number.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::registry::validator {
namespace {

constexpr const char* invalid_value = "INVALID_VALUE";

/// In their order, each once.
std::vector<std::string> distinct_words(const Keys& keys) {
    std::set<std::string_view> met;
    std::vector<std::string> words;
    for (const std::string_view key : keys) {
        if (met.insert(key).second) {
            words.emplace_back(key);
        }
    }
    return words;
}

/// `advice` is the hint for a field that has no description.
Violation violation_of(const Failure& failure, std::string message, std::string_view advice) {
    return {.code = invalid_value,
            .pointer = failure.pointer,
            .at_key = failure.value == nullptr,
            .message = std::move(message),
            .hint = std::string(failure.description.empty() ? advice : failure.description)};
}

/// "'count' must <demand>, not <the value>".
Violation unmet(const Failure& failure, std::string_view demand, std::string_view advice) {
    const std::string found =
        failure.value != nullptr ? ", not " + value_phrase(*failure.value) : "";
    return violation_of(failure, fmt::format("{} must {}{}", failure.subject, demand, found),
                        advice);
}

Violation out_of_bounds(const Failure& failure, std::string_view relation,
                        const json::value* bound) {
    const std::string demand = fmt::format("{} {}", relation, number_text(*bound));
    return unmet(failure, "be " + demand, "give a number that is " + demand);
}

Violation wrong_count(const Failure& failure, const CountRange& range, std::size_t count,
                      std::string_view noun) {
    const std::string wanted = count_phrase(range, count, noun);
    const std::string demand = count == 0 && range.least == 1 && range.most > 1
                                   ? "not be empty"
                                   : fmt::format("have {}, not {}", wanted, count);
    return violation_of(failure, fmt::format("{} must {}", failure.subject, demand),
                        "give " + wanted);
}

std::string_view judged_text(const Failure& failure) {
    return failure.value != nullptr ? std::string_view(failure.value->get_string()) : failure.key;
}

Violation wrong_kind(const Failure& failure) {
    const std::string expected = kind_phrase(failure.types, failure.choices);
    Violation violation = unmet(failure, "be " + expected, "give " + expected);

    const bool is_text = failure.value == nullptr || is_plain_text(*failure.value);
    if (failure.choices.empty() && failure.value != nullptr) {
        violation.code = "WRONG_TYPE";
        violation.message = fmt::format("{} must be {}, not {}", failure.subject, expected,
                                        typed_value_phrase(*failure.value));
    }
    if (!is_text) {
        return violation;
    }

    std::vector<std::string> words;
    for (const json::value* choice : failure.choices) {
        if (choice->is_string()) {
            words.emplace_back(choice->get_string());
        }
    }
    if (std::string near_miss = near_miss_hint(judged_text(failure), words); !near_miss.empty()) {
        violation.hint = std::move(near_miss);
    } else if ((failure.types & number_type) != 0 && parse_double(judged_text(failure))) {
        violation.hint = "write the number without quotes or leading zeros";
    }
    return violation;
}

Violation unknown_key(const Failure& failure) {
    std::string hint = choices_hint(failure.key, distinct_words(failure.keys), "the keys here are");
    if (hint.empty() && !failure.rule->pattern_properties.empty()) {
        hint = "keys here must match " + failure.rule->pattern_properties[0].pattern.expression();
    }
    return {.code = "UNKNOWN_KEY",
            .pointer = failure.pointer + pointer_step(failure.key),
            .at_key = true,
            .message = "unknown key " + quoted_word(failure.key),
            .hint = hint.empty() ? "remove it" : hint};
}

Violation missing_key(const Failure& failure) {
    std::string message = "missing key " + quoted_word(failure.key);
    if (!failure.keys.empty()) {
        message += fmt::format(", which {} needs", quoted_word(failure.keys.front()));
    }

    Violation violation = violation_of(failure, message, "add " + quoted_word(failure.key));
    violation.code = "MISSING_KEY";
    return violation;
}

Violation no_key_group(const Failure& failure) {
    const std::string_view amount = failure.exclusive ? "exactly" : "at least";
    return {.code = "MISSING_KEY",
            .pointer = failure.pointer,
            .message = fmt::format("give {} one of {}", amount, groups_phrase(failure.groups)),
            .hint = "add one of them"};
}

Violation several_key_groups(const Failure& failure) {
    return {.code = invalid_value,
            .pointer = failure.pointer + pointer_step(failure.groups.back().front()),
            .at_key = true,
            .message = "give exactly one of " + groups_phrase(failure.groups),
            .hint = "keep one of them and remove the rest"};
}

Violation repeated_item(const Failure& failure) {
    const json::array& items = failure.value->get_array();
    const auto [repeat, first] = *find_repeat(items);
    return {
        .code = invalid_value,
        .pointer = fmt::format("{}/{}", failure.pointer, repeat),
        .message = fmt::format("{} holds {} twice", failure.subject, value_phrase(items[first])),
        .hint = fmt::format("remove item {} or item {}", first + 1, repeat + 1)};
}

Violation wrong_contents(const Failure& failure) {
    const CountRange& range = failure.rule->contains_count;
    const std::string wanted = range.most == CountRange().most
                                   ? "at least " + counted(range.least, "item")
                                   : fmt::format("{} to {} items", range.least, range.most);
    return violation_of(failure,
                        fmt::format("{} must hold {} like {}", failure.subject, wanted,
                                    schema_phrase(*failure.rule->contains)),
                        "add or remove such items");
}

Violation negation(const Failure& failure) {
    if (failure.keys.empty()) {
        const std::string found =
            failure.value != nullptr ? "be " + value_phrase(*failure.value) : "be used";
        return violation_of(failure, fmt::format("{} must not {}", failure.subject, found),
                            "the schema rules out " + schema_phrase(*failure.rule->negated));
    }

    const bool is_alone = failure.keys.size() == 1;
    return {.code = invalid_value,
            .pointer = failure.pointer + pointer_step(failure.keys.back()),
            .at_key = true,
            .message = groups_phrase({failure.keys}) +
                       (is_alone ? " is not allowed here" : " cannot be given together"),
            .hint = is_alone ? "remove it" : "remove one of them"};
}

Violation put_into_words(const Failure& failure) {
    const Rule& rule = *failure.rule;
    switch (failure.broken) {
        case Broken::kind:
            return wrong_kind(failure);
        case Broken::minimum:
            return out_of_bounds(failure, "at least", rule.minimum);
        case Broken::maximum:
            return out_of_bounds(failure, "at most", rule.maximum);
        case Broken::exclusive_minimum:
            return out_of_bounds(failure, "above", rule.exclusive_minimum);
        case Broken::exclusive_maximum:
            return out_of_bounds(failure, "below", rule.exclusive_maximum);
        case Broken::multiple:
            return out_of_bounds(failure, "a multiple of", rule.multiple_of);
        case Broken::length:
            return wrong_count(failure, rule.length, character_count(judged_text(failure)),
                               "character");
        case Broken::pattern:
            return unmet(failure, "match " + rule.pattern->expression(),
                         "write it to match that regular expression");
        case Broken::item_count:
            return wrong_count(failure, rule.item_count, failure.value->get_array().size(), "item");
        case Broken::member_count:
            return wrong_count(failure, rule.member_count, failure.value->get_object().size(),
                               "key");
        case Broken::repeated_item:
            return repeated_item(failure);
        case Broken::contains_count:
            return wrong_contents(failure);
        case Broken::unknown_key:
            return unknown_key(failure);
        case Broken::missing_key:
            return missing_key(failure);
        case Broken::no_key_group:
            return no_key_group(failure);
        case Broken::key_groups:
            return several_key_groups(failure);
        case Broken::several_forms:
            return violation_of(failure, failure.subject + " fits more than one of its forms",
                                "write it so that exactly one form applies");
        case Broken::negation:
            return negation(failure);
        case Broken::forbidden:
            break;
    }
    return violation_of(failure, failure.subject + " is not allowed here", "remove it");
}

/// The pointer of a map, and the hint that one of its unknown keys gets.
using Misspellings = std::set<std::pair<std::string_view, std::string>>;

/// A key that is missing because it is misspelt is one mistake, not two.
bool follows_from_misspelling(const Failure& failure, const Misspellings& misspellings) {
    const auto is_misspelt = [&](std::string_view key) {
        return misspellings.contains({failure.pointer, fmt::format("did you mean '{}'?", key)});
    };
    if (failure.broken == Broken::no_key_group) {
        return std::ranges::any_of(failure.groups, [&](const Keys& group) {
            return std::ranges::any_of(group, is_misspelt);
        });
    }
    return failure.broken == Broken::missing_key && is_misspelt(failure.key);
}

}  // namespace

std::vector<Violation> to_violations(const Failures& failures) {
    std::vector<Violation> worded;
    worded.reserve(failures.size());
    Misspellings misspellings;
    for (const Failure& failure : failures) {
        worded.push_back(put_into_words(failure));
        if (failure.broken == Broken::unknown_key) {
            misspellings.emplace(failure.pointer, worded.back().hint);
        }
    }

    std::vector<Violation> violations;
    std::set<std::pair<std::string, std::string>> said;
    for (std::size_t index = 0; index < failures.size(); ++index) {
        Violation& violation = worded[index];
        if (!follows_from_misspelling(failures[index], misspellings) &&
            said.emplace(violation.pointer, violation.message).second) {
            violations.push_back(std::move(violation));
        }
    }
    return violations;
}

}  // namespace tenon::registry::validator
