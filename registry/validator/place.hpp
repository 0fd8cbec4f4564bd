#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "tenon/registry/validator/rule.hpp"

namespace tenon::registry::validator {

/// Where a walk stands in a value. Places chain up the stack, so that text is built only on demand.
struct Place {
    const Place* parent = nullptr;  ///< Null at the top.
    std::string_view key;
    std::optional<std::size_t> index;  ///< In place of the key, for an item of a list.
    const Rule* field = nullptr;       ///< The rule that the parent has for this place.
    bool is_key = false;               ///< What is judged is the key itself.

    Place member(std::string_view name, const Rule& rule) const {
        return {.parent = this, .key = name, .field = &rule};
    }

    Place item(std::size_t position, const Rule& rule) const {
        return {.parent = this, .index = position, .field = &rule};
    }

    std::string pointer() const;

    /// How a message names it: "'count'", "item 2 of 'argv'", "the value".
    std::string subject() const;
};

/// Counts one level of a walk over rules for as long as it lives. A recursive schema on a deep
/// value throws LIMIT_EXCEEDED here, before it can exhaust the stack.
class Descent {
public:
    explicit Descent(int& depth) : depth_(depth) {
        if (depth_ == deepest_walk) {
            refuse();
        }
        ++depth_;
    }

    Descent(const Descent&) = delete;
    Descent& operator=(const Descent&) = delete;

    ~Descent() { --depth_; }

private:
    static constexpr int deepest_walk = 1500;

    [[noreturn]] static void refuse();

    int& depth_;
};

/// Text from the user between single quotes, cut short and on one line.
std::string quoted_word(std::string_view text);

}  // namespace tenon::registry::validator
