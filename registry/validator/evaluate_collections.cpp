// The keywords of lists and maps.

#include "tenon/registry/validator/evaluator.hpp"

namespace tenon::registry::validator {
namespace {

/// The keys that a rule names. With `unevaluatedProperties` those of its parts count too.
void collect_allowed_keys(const Rule& rule, bool with_parts, Keys& keys) {
    for (const NamedRule& property : rule.properties) {
        if (!property.rule->never) {
            keys.push_back(property.name);
        }
    }
    if (!with_parts) {
        return;
    }
    for (const Rule* part : rule.in_place()) {
        if (part != rule.negated) {
            collect_allowed_keys(*part, true, keys);
        }
    }
}

}  // namespace

void Evaluator::check_list(Visit& visit) {
    const Rule& rule = visit.rule;
    const json::array& items = visit.value.get_array();

    if (!rule.item_count.holds(items.size())) {
        fail(visit, Broken::item_count);
    }

    for (std::size_t index = 0; index < items.size() && !is_settled(visit); ++index) {
        const Rule* item_rule = rule.item_rule(index);
        if (item_rule == nullptr) {
            break;
        }
        visit.require(evaluate(*item_rule, items[index], visit.place.item(index, *item_rule)));
        visit.cover(index);
    }

    if (rule.unique_items && items.size() > 1 && !is_settled(visit)) {
        if (find_repeat(items)) {
            fail(visit, Broken::repeated_item);
        } else if (holds_unknown(visit.value)) {
            visit.require(Truth::maybe);
        }
    }

    if (rule.contains != nullptr && !is_settled(visit)) {
        check_contains(visit);
    }
}

void Evaluator::check_contains(Visit& visit) {
    const Rule& wanted = *visit.rule.contains;
    const json::array& items = visit.value.get_array();

    std::size_t certain = 0;
    std::size_t possible = 0;
    for (std::size_t index = 0; index < items.size(); ++index) {
        const Truth truth = suppose(wanted, items[index], visit.place.item(index, wanted), nullptr);
        certain += truth == Truth::yes ? 1 : 0;
        if (truth != Truth::no) {
            ++possible;
            visit.cover(index);
        }
    }

    const CountRange& range = visit.rule.contains_count;
    if (possible < range.least || certain > range.most) {
        fail(visit, Broken::contains_count);
    } else if (certain != possible) {
        visit.require(Truth::maybe);
    }
}

void Evaluator::check_map(Visit& visit) {
    const Rule& rule = visit.rule;
    const json::object& members = visit.value.get_object();

    if (!rule.member_count.holds(members.size())) {
        fail(visit, Broken::member_count);
    }

    const bool judges_members = !rule.properties.empty() || !rule.pattern_properties.empty() ||
                                rule.additional_properties != nullptr ||
                                rule.property_names != nullptr;
    for (std::size_t index = 0; judges_members && index < members.size(); ++index) {
        if (is_settled(visit)) {
            return;
        }
        const json::key_value_pair& member = members.begin()[index];
        if (rule.property_names != nullptr) {
            check_key(visit, member.key());
        }
        for_each_member_rule(rule, member.key(), [&](const Rule& member_rule) {
            check_member(visit, member, member_rule);
            visit.cover(index);
        });
    }

    check_required(visit, rule.required, {});
    for (const KeyDependency& dependency : rule.dependent_required) {
        if (members.contains(dependency.key)) {
            check_required(visit, dependency.needs, {dependency.key});
        }
    }
    for (const NamedRule& dependent : rule.dependent_schemas) {
        if (members.contains(dependent.name)) {
            apply_in_place(visit, *dependent.rule);
        }
    }
}

void Evaluator::check_member(Visit& visit, const json::key_value_pair& member, const Rule& rule) {
    const bool is_unevaluated = &rule == visit.rule.unevaluated_properties;
    const bool is_leftover = is_unevaluated || &rule == visit.rule.additional_properties;
    if (!is_leftover || !rule.never) {
        visit.require(evaluate(rule, member.value(), visit.place.member(member.key(), rule)));
    } else if (Failure* failure = fail(visit, Broken::unknown_key)) {
        failure->key = member.key();
        collect_allowed_keys(visit.rule, is_unevaluated, failure->keys);
    }
}

void Evaluator::check_key(Visit& visit, std::string_view key) {
    const Rule& rule = *visit.rule.property_names;
    Place place = visit.place.member(key, rule);
    place.is_key = true;
    visit.require(evaluate(rule, json::string(key), place));
}

void Evaluator::check_required(Visit& visit, const Keys& keys, const Keys& needed_by) {
    for (const std::string_view key : keys) {
        if (visit.value.get_object().contains(key)) {
            continue;
        }
        Failure* failure = fail(visit, Broken::missing_key);
        if (failure == nullptr) {
            return;
        }
        failure->key = key;
        failure->keys = needed_by;

        // A `then` often requires a key that the map's own rule describes.
        const Rule* field = visit.rule.find_property(key);
        if (field == nullptr && visit.place.field != nullptr) {
            field = visit.place.field->find_property(key);
        }
        failure->description = field != nullptr ? field->find_description() : "";
    }
}

void Evaluator::check_unevaluated(Visit& visit) {
    const Covered& covered = *visit.covered;
    for (std::size_t index = 0; index < covered.size() && !is_settled(visit); ++index) {
        if (covered[index]) {
            continue;
        }
        if (const json::object* members = visit.value.if_object()) {
            check_member(visit, members->begin()[index], *visit.rule.unevaluated_properties);
        } else {
            const Rule& rule = *visit.rule.unevaluated_items;
            const json::value& item = visit.value.get_array()[index];
            visit.require(evaluate(rule, item, visit.place.item(index, rule)));
        }
    }
}

}  // namespace tenon::registry::validator
