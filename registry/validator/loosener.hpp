#pragma once

#include <deque>
#include <map>
#include <set>
#include <string>
#include <string_view>

#include "tenon/registry/validator/rule.hpp"

namespace tenon::registry::validator {

/// Rewrites rules about final values as schemas about what a user writes. A written value can
/// become many final ones, so each rule has two readings, and `not` and `if` swap between them.
class Loosener {
public:
    /// `location` is where the result will stand, as a `$ref`. `supplied` are keys that the host
    /// adds, like defaults.
    Loosener(const RuleSet& rules, std::string_view location, const Keys& supplied);

    /// Accepts every written value that can come to meet the rule, and perhaps more.
    json::value possible(const Rule& rule);

    /// The `$defs` that the results so far refer to. Call it last.
    json::object take_definitions();

private:
    enum class Reading { possible, certain };
    using Definition = std::pair<const Rule*, Reading>;

    /// Accepts only written values that are sure to meet the rule, and perhaps fewer.
    json::value certain(const Rule& rule);

    /// The same two for a member or an item, which may be an expression.
    json::value possible_field(const Rule& rule);
    json::value certain_field(const Rule& rule);

    void add_possible_list(const Rule& rule, json::object& schema);
    void add_possible_members(const Rule& rule, json::object& schema);
    void add_possible_keys(const Rule& rule, json::object& schema);
    void add_possible_branches(const Rule& rule, json::object& schema);
    void add_certain_members(const Rule& rule, json::object& schema);

    json::array each(const Rules& rules, json::value (Loosener::*read)(const Rule&));
    json::array keys_to_write(const Keys& keys) const;
    std::string refer_to(const Rule& rule, Reading reading);
    json::value expression() const;

    std::string definitions_location_;
    std::set<std::string_view> supplied_;  ///< Keys that get a default anywhere in the schema.
    std::map<Definition, std::string> names_;
    std::set<std::string> names_taken_;
    std::deque<Definition> undefined_;
};

}  // namespace tenon::registry::validator
