#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tenon/registry/validator/rule.hpp"

namespace tenon::registry::validator {

enum class Broken {
    kind,  ///< `type`, `enum` or `const`: see `types` and `choices`.
    forbidden,
    minimum,
    maximum,
    exclusive_minimum,
    exclusive_maximum,
    multiple,
    length,
    pattern,
    item_count,
    repeated_item,
    contains_count,
    member_count,
    unknown_key,
    missing_key,
    no_key_group,  ///< Alternatives that each require keys, and none is met.
    key_groups,    ///< The same, and more than one is met.
    several_forms,
    negation,
};

/// A broken keyword, before it is put into words. It points into the schema and the value.
struct Failure {
    Broken broken = Broken::forbidden;
    const Rule* rule = nullptr;
    const json::value* value = nullptr;  ///< Null if a key was judged.

    std::string pointer;  ///< For an unknown or a missing key, the map.
    std::string subject;
    std::string_view description;

    TypeSet types = 0;  ///< With `choices`, what would have been accepted.
    Choices choices;

    std::string_view key;  ///< The key that is unknown, missing or judged.
    Keys keys;             ///< Those that are allowed, or the one that needs the missing one.

    std::vector<Keys> groups;
    bool exclusive = false;  ///< Exactly one of the groups is wanted.
};

using Failures = std::vector<Failure>;

/// The failures in words, each once.
std::vector<Violation> to_violations(const Failures& failures);

struct FailedBranch {
    const Rule* rule = nullptr;
    Failures failures;
};

/// Of alternatives that all fail on the value at `pointer`, what the user needs to hear: the
/// failures of the one that was evidently meant, or else what they have in common.
Failures failures_of_meant_branch(std::vector<FailedBranch> branches, std::string_view pointer,
                                  const json::value& value);

}  // namespace tenon::registry::validator
