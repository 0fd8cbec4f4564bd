#pragma once

#include <cstdint>
#include <deque>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "tenon/registry/schema.hpp"
#include "tenon/registry/validator/pattern.hpp"

namespace tenon::registry::validator {

/// A set of the types of JSON Schema.
using TypeSet = unsigned;

constexpr TypeSet null_type = 1;
constexpr TypeSet boolean_type = 2;
constexpr TypeSet integer_type = 4;
constexpr TypeSet fraction_type = 8;
constexpr TypeSet string_type = 16;
constexpr TypeSet array_type = 32;
constexpr TypeSet object_type = 64;
constexpr TypeSet number_type = integer_type | fraction_type;
constexpr TypeSet any_type = 127;

/// The one type of a value. A double with no fraction is an integer.
TypeSet type_of(const json::value& value);

struct Rule;

using Rules = std::vector<const Rule*>;
using Choices = std::vector<const json::value*>;
using Keys = std::vector<std::string_view>;

/// Bounds on a count of characters, items or members.
struct CountRange {
    std::uint64_t least = 0;
    std::uint64_t most = std::numeric_limits<std::uint64_t>::max();

    bool holds(std::uint64_t count) const { return least <= count && count <= most; }

    bool operator==(const CountRange&) const = default;
};

struct NamedRule {
    std::string_view name;
    const Rule* rule = nullptr;
};

struct PatternRule {
    Pattern pattern;
    const Rule* rule = nullptr;
};

struct KeyDependency {
    std::string_view key;
    Keys needs;
};

/// A schema with an `$id`, or the root, and all below it that has none.
struct Resource {
    std::string uri;
    std::string pointer;
    std::map<std::string_view, const Rule*> anchors;
    std::map<std::string_view, const Rule*> dynamic_anchors;
};

/// One schema of a document, with its keywords read. It points into that document.
struct Rule {
    const json::value* source = nullptr;
    std::string pointer;
    const Resource* resource = nullptr;

    std::string_view description;
    const json::value* default_value = nullptr;
    std::optional<FieldMark> mark;

    bool never = false;  ///< The schema `false`.
    TypeSet types = any_type;
    std::vector<Choices> choices;  ///< From `enum` and `const`. The value must be in each.

    const json::value* minimum = nullptr;
    const json::value* maximum = nullptr;
    const json::value* exclusive_minimum = nullptr;
    const json::value* exclusive_maximum = nullptr;
    const json::value* multiple_of = nullptr;

    CountRange length;
    std::optional<Pattern> pattern;

    CountRange item_count;
    bool unique_items = false;
    Rules prefix_items;
    const Rule* items = nullptr;
    const Rule* contains = nullptr;
    CountRange contains_count{.least = 1};
    const Rule* unevaluated_items = nullptr;

    CountRange member_count;
    Keys required;
    std::vector<KeyDependency> dependent_required;
    std::vector<NamedRule> properties;
    std::unordered_map<std::string_view, const Rule*> property_index;
    std::vector<PatternRule> pattern_properties;
    const Rule* additional_properties = nullptr;
    const Rule* property_names = nullptr;
    const Rule* unevaluated_properties = nullptr;

    const Rule* reference = nullptr;
    const Rule* dynamic_reference = nullptr;  ///< Unless an outer resource has `dynamic_anchor`.
    std::string dynamic_anchor;

    Rules all_of;
    Rules any_of;
    Rules one_of;
    const Rule* negated = nullptr;
    const Rule* condition = nullptr;
    const Rule* then_rule = nullptr;
    const Rule* else_rule = nullptr;
    std::vector<NamedRule> dependent_schemas;

    /// Null if `items` and `prefixItems` say nothing of that position.
    const Rule* item_rule(std::size_t index) const {
        return index < prefix_items.size() ? prefix_items[index] : items;
    }

    /// Whether it says no more than which keys a map must have.
    bool only_requires_keys() const;

    /// The rules that apply to the same value as this one, under whatever condition.
    Rules in_place() const;

    /// These three also look through `$ref` and `allOf`.
    std::string_view find_description() const;
    const json::value* find_default() const;
    const Rule* find_property(std::string_view key) const;
};

/// Calls `take` with each rule that `rule` has for a member. Throws as `Pattern::search` does.
template <class Take>
void for_each_member_rule(const Rule& rule, std::string_view key, Take take) {
    const auto named = rule.property_index.find(key);
    bool found = named != rule.property_index.end();
    if (found) {
        take(*named->second);
    }

    for (const PatternRule& patterned : rule.pattern_properties) {
        if (patterned.pattern.search(key)) {
            found = true;
            take(*patterned.rule);
        }
    }

    if (!found && rule.additional_properties != nullptr) {
        take(*rule.additional_properties);
    }
}

/// All the rules of one schema document, which must outlive them and stay unchanged.
class RuleSet {
public:
    /// Throws INVALID_SCHEMA.
    explicit RuleSet(const json::value& document);
    RuleSet(const RuleSet&) = delete;
    RuleSet& operator=(const RuleSet&) = delete;

    const Rule& root() const { return rules_.front(); }

    const std::deque<Rule>& rules() const { return rules_; }

private:
    std::deque<Rule> rules_;
    std::deque<Resource> resources_;
};

/// Throws INVALID_SCHEMA about the place at a JSON pointer of the schema.
[[noreturn]] void refuse_schema(std::string_view pointer, std::string_view cause,
                                std::string hint = {});

}  // namespace tenon::registry::validator
