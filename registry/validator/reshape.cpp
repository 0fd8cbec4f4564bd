#include "tenon/registry/validator/reshape.hpp"

#include <array>

#include "tenon/registry/validator/evaluator.hpp"
#include "tenon/sdk/number.hpp"

namespace tenon::registry::validator {
namespace {

bool lists_choice(const Choices& choices, const json::value& value) {
    return std::ranges::any_of(
        choices, [&](const json::value* choice) { return equals(value, *choice) == Truth::yes; });
}

class Reshaper {
public:
    explicit Reshaper(const ConformOptions& options) : options_(options) {}

    void apply(const Rule& rule, json::value& value, const Place& place) {
        if (value.is_string()) {
            return;
        }
        const Descent descent(depth_);

        if (value.is_object()) {
            apply_to_map(rule, value.get_object(), place);
        } else if (value.is_array()) {
            apply_to_list(rule, value.get_array(), place);
        } else {
            apply_to_scalar(rule, value, place);
        }

        if (rule.reference != nullptr) {
            apply(*rule.reference, value, place);
        }
        for (const Rule* part : rule.all_of) {
            apply(*part, value, place);
        }
        for (const NamedRule& dependent : rule.dependent_schemas) {
            if (value.is_object() && value.get_object().contains(dependent.name)) {
                apply(*dependent.rule, value, place);
            }
        }
        apply_alternatives(rule.any_of, value, place);
        apply_alternatives(rule.one_of, value, place);
        if (rule.condition != nullptr) {
            apply_condition(rule, value, place);
        }
    }

private:
    void apply_to_map(const Rule& rule, json::object& members, const Place& place) {
        for (const NamedRule& property : rule.properties) {
            const json::value* fallback = property.rule->find_default();
            if (options_.fill_defaults && fallback != nullptr && !members.contains(property.name)) {
                normalise_numbers(members.emplace(property.name, *fallback).first->value());
            }
        }

        for (json::key_value_pair& member : members) {
            if (member.value().is_string()) {
                continue;
            }
            for_each_member_rule(rule, member.key(), [&](const Rule& member_rule) {
                apply(member_rule, member.value(), place.member(member.key(), member_rule));
            });
        }
    }

    void apply_to_list(const Rule& rule, json::array& items, const Place& place) {
        for (std::size_t index = 0; index < items.size(); ++index) {
            if (const Rule* item_rule = rule.item_rule(index)) {
                apply(*item_rule, items[index], place.item(index, *item_rule));
            }
        }
    }

    void apply_to_scalar(const Rule& rule, json::value& value, const Place& place) const {
        const auto is_listed = [&](const json::value& candidate) {
            return std::ranges::all_of(rule.choices, [&](const Choices& choices) {
                return lists_choice(choices, candidate);
            });
        };
        const bool fits = (rule.types & type_of(value)) != 0 && is_listed(value);
        if (fits || (rule.types & string_type) == 0) {
            return;
        }

        std::optional<json::value> text = as_text(value, place);
        if (text && is_listed(*text)) {
            value = std::move(*text);
        }
    }

    std::optional<json::value> as_text(const json::value& scalar, const Place& place) const {
        if (options_.spelling) {
            const std::optional<std::string> spelling = options_.spelling(place.pointer());
            if (spelling && !spelling->empty()) {
                return json::string(*spelling);
            }
        }
        if (scalar.is_null()) {
            return std::nullopt;
        }
        return json::string(scalar.is_bool() ? compact_json(scalar) : number_text(scalar));
    }

    void apply_alternatives(std::span<const Rule* const> branches, json::value& value,
                            const Place& place) {
        if (value.is_string() || std::ranges::all_of(branches, &Rule::only_requires_keys)) {
            return;
        }

        const Rule* possible = nullptr;
        std::size_t possible_count = 0;
        for (const Rule* branch : branches) {
            const Truth truth = Evaluator().evaluate(*branch, value, place);
            if (truth == Truth::yes) {
                apply(*branch, value, place);
                return;
            }
            if (truth == Truth::maybe) {
                possible = branch;
                ++possible_count;
            }
        }

        // While unknowns leave several branches open, the defaults of none are certain.
        if (possible_count == 1) {
            apply(*possible, value, place);
        } else if (possible_count == 0) {
            apply_nearest(branches, value, place);
        }
    }

    /// Reshapes for the first branch that then holds. If none does, it takes the one that leaves
    /// the least to complain of, so that no message is about what would have become text.
    void apply_nearest(std::span<const Rule* const> branches, json::value& value,
                       const Place& place) {
        std::optional<json::value> nearest;
        std::size_t fewest = 0;
        for (const Rule* branch : branches) {
            json::value candidate = value;
            apply(*branch, candidate, place);
            if (candidate == value) {
                continue;
            }

            Failures failures;
            Evaluator(&failures).evaluate(*branch, candidate, place);
            if (failures.empty()) {
                value = std::move(candidate);
                return;
            }
            if (value.is_structured() && (!nearest || failures.size() < fewest)) {
                nearest = std::move(candidate);
                fewest = failures.size();
            }
        }

        if (nearest && fewest <= fewest_failures(branches, value, place)) {
            value = std::move(*nearest);
        }
    }

    /// Among the branches that take a value of this kind.
    static std::size_t fewest_failures(std::span<const Rule* const> branches,
                                       const json::value& value, const Place& place) {
        std::size_t fewest = std::numeric_limits<std::size_t>::max();
        for (const Rule* branch : branches) {
            Failures failures;
            Evaluator(&failures).evaluate(*branch, value, place);

            const bool is_other_kind = std::ranges::any_of(failures, [&](const Failure& failure) {
                return failure.broken == Broken::kind && failure.value == &value;
            });
            fewest = is_other_kind ? fewest : std::min(fewest, failures.size());
        }
        return fewest;
    }

    void apply_condition(const Rule& rule, json::value& value, const Place& place) {
        const Truth truth = Evaluator().evaluate(*rule.condition, value, place);
        if (truth != Truth::maybe) {
            if (const Rule* branch = truth == Truth::yes ? rule.then_rule : rule.else_rule) {
                apply(*branch, value, place);
            }
        } else if (rule.then_rule != nullptr && rule.else_rule != nullptr) {
            apply_alternatives(std::array{rule.then_rule, rule.else_rule}, value, place);
        }
    }

    const ConformOptions& options_;
    int depth_ = 0;
};

}  // namespace

void reshape(const Rule& rule, json::value& value, const ConformOptions& options) {
    Reshaper(options).apply(rule, value, Place{.field = &rule});
}

}  // namespace tenon::registry::validator
