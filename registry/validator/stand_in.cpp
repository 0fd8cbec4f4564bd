#include "tenon/registry/validator/stand_in.hpp"

#include <cmath>
#include <numeric>

#include <fmt/format.h>

#include "tenon/registry/placeholder.hpp"
#include "tenon/registry/validator/evaluator.hpp"
#include "tenon/sdk/number.hpp"

namespace tenon::registry::validator {
namespace {

constexpr std::uint64_t largest_stand_in = 1024;
constexpr int deepest_stand_in = 8;

Truth judge(const Rule& rule, const json::value& value) {
    return Evaluator().evaluate(rule, value, {});
}

/// Adds a rule and those that apply with it. Of alternatives it takes the first that the value may
/// meet, or all of them if the value is itself unknown.
void collect_applicable(const Rule* rule, const json::value& value, Rules& applicable) {
    if (rule == nullptr || std::ranges::find(applicable, rule) != applicable.end()) {
        return;
    }
    applicable.push_back(rule);

    collect_applicable(rule->reference, value, applicable);
    for (const Rule* part : rule->all_of) {
        collect_applicable(part, value, applicable);
    }
    for (const NamedRule& dependent : rule->dependent_schemas) {
        if (value.is_object() && value.get_object().contains(dependent.name)) {
            collect_applicable(dependent.rule, value, applicable);
        }
    }

    for (const Rules* branches : {&rule->any_of, &rule->one_of}) {
        for (const Rule* branch : *branches) {
            if (judge(*branch, value) == Truth::no) {
                continue;
            }
            collect_applicable(branch, value, applicable);
            if (!is_unknown(value)) {
                break;
            }
        }
    }

    const Truth condition =
        rule->condition != nullptr ? judge(*rule->condition, value) : Truth::maybe;
    if (condition != Truth::maybe) {
        collect_applicable(condition == Truth::yes ? rule->then_rule : rule->else_rule, value,
                           applicable);
    }
}

void add_number_candidates(const Rule& rule, json::array& candidates) {
    const json::value* low = rule.minimum != nullptr ? rule.minimum : rule.exclusive_minimum;
    const json::value* high = rule.maximum != nullptr ? rule.maximum : rule.exclusive_maximum;
    const double step = rule.multiple_of != nullptr ? rule.multiple_of->to_number<double>() : 1;

    std::vector<double> numbers = {step};
    if (low != nullptr) {
        const auto bound = low->to_number<double>();
        numbers.insert(numbers.end(), {bound, (std::floor(bound / step) + 1) * step});
    }
    if (high != nullptr) {
        const auto bound = high->to_number<double>();
        numbers.insert(numbers.end(), {bound, (std::ceil(bound / step) - 1) * step});
    }
    if (low != nullptr && high != nullptr) {
        numbers.push_back(std::midpoint(low->to_number<double>(), high->to_number<double>()));
    }

    for (const double number : numbers) {
        if (std::isfinite(number)) {
            candidates.push_back(normal_number(number));
        }
    }
}

void add_suggested_candidates(const Rule& rule, json::array& candidates) {
    if (rule.default_value != nullptr) {
        candidates.push_back(*rule.default_value);
    }
    const json::object* keywords = rule.source->if_object();
    if (keywords != nullptr && keywords->contains("examples")) {
        const json::array& examples = keywords->at("examples").get_array();
        candidates.insert(candidates.end(), examples.begin(), examples.end());
    }
}

bool is_file_field(const Rule* rule) {
    return rule->mark == FieldMark::file || rule->mark == FieldMark::files;
}

/// Whether a candidate would pass for a file or for a choice, either of which can change a plan.
bool has_meaning(const Rules& applicable, const json::value& candidate) {
    return std::ranges::any_of(applicable, [&](const Rule* rule) {
        return (is_file_field(rule) || !rule->choices.empty()) &&
               judge(*rule, candidate) != Truth::no;
    });
}

class StandInFinder {
public:
    /// Every one of `rules` must accept the value.
    bool fill(const Rules& rules, json::value& value, int invented_levels) {
        if (!holds_unknown(value)) {
            return true;
        }

        Rules applicable;
        for (const Rule* rule : rules) {
            collect_applicable(rule, value, applicable);
        }
        if (is_unknown(value)) {
            return replace(rules, applicable, value, invented_levels);
        }
        if (std::ranges::any_of(applicable, is_file_field)) {
            return false;
        }
        return value.is_array() ? fill_list(applicable, value.get_array(), invented_levels)
                                : fill_map(applicable, value.get_object());
    }

private:
    bool fill_list(const Rules& applicable, json::array& items, int invented_levels) {
        for (std::size_t index = 0; index < items.size(); ++index) {
            Rules item_rules;
            for (const Rule* rule : applicable) {
                item_rules.push_back(rule->item_rule(index));
            }
            std::erase(item_rules, nullptr);

            if (!fill(item_rules, items[index], invented_levels)) {
                return false;
            }
        }
        return true;
    }

    bool fill_map(const Rules& applicable, json::object& members) {
        for (json::key_value_pair& member : members) {
            Rules member_rules;
            for (const Rule* rule : applicable) {
                for_each_member_rule(*rule, member.key(),
                                     [&](const Rule& found) { member_rules.push_back(&found); });
            }
            if (!fill(member_rules, member.value(), 0)) {
                return false;
            }
        }
        return true;
    }

    bool replace(const Rules& rules, const Rules& applicable, json::value& value,
                 int invented_levels) {
        for (json::value& candidate : candidates_for(applicable, invented_levels)) {
            const auto accepts = [&](const Rule* rule) {
                return judge(*rule, candidate) != Truth::no;
            };
            const bool is_plain =
                candidate.is_number() || candidate.is_string() || candidate.is_array();
            if (is_plain && std::ranges::all_of(rules, accepts) &&
                !has_meaning(applicable, candidate) &&
                fill(rules, candidate, invented_levels + 1)) {
                value = std::move(candidate);
                return true;
            }
        }
        return false;
    }

    /// Numbers come first, since a field that takes numbers or text can always take a number.
    json::array candidates_for(const Rules& applicable, int invented_levels) {
        json::array candidates;
        candidates.emplace_back(1);
        for (const Rule* rule : applicable) {
            add_number_candidates(*rule, candidates);
        }

        // Distinct, since two names that are the same could be refused for that alone.
        candidates.emplace_back(fmt::format("value{}", ++texts_made_));
        candidates.emplace_back(json::array());
        for (const Rule* rule : applicable) {
            add_suggested_candidates(*rule, candidates);

            const std::size_t length =
                std::clamp<std::uint64_t>(rule->length.least, 1, largest_stand_in);
            for (const char letter : {'a', 'A', '1'}) {
                candidates.emplace_back(std::string(length, letter));
            }

            const std::uint64_t count = rule->item_count.least;
            if (count > 0 && count <= largest_stand_in && invented_levels < deepest_stand_in) {
                candidates.emplace_back(json::array(count, unknown_value()));
            }
        }
        return candidates;
    }

    std::size_t texts_made_ = 0;
};

}  // namespace

bool fill_stand_ins(const Rule& rule, json::value& value) {
    return StandInFinder().fill({&rule}, value, 0) && judge(rule, value) != Truth::no;
}

}  // namespace tenon::registry::validator
