#include "tenon/registry/validator/place.hpp"

#include <fmt/format.h>

#include "tenon/sdk/fault.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::registry::validator {

std::string Place::pointer() const {
    if (parent == nullptr) {
        return {};
    }
    return parent->pointer() + pointer_step(index ? std::to_string(*index) : key);
}

std::string Place::subject() const {
    if (parent == nullptr) {
        return "the value";
    }
    if (is_key) {
        return "the key " + quoted_word(key);
    }
    if (!index) {
        return quoted_word(key);
    }
    if (parent->parent == nullptr) {
        return fmt::format("item {}", *index + 1);
    }
    return fmt::format("item {} of {}", *index + 1, parent->subject());
}

void Descent::refuse() {
    throw Error("LIMIT_EXCEEDED", "the value is nested too deeply to be checked against its schema",
                "nest it less deeply");
}

std::string quoted_word(std::string_view text) {
    constexpr std::size_t longest_word_shown = 60;

    const std::string escaped = compact_json(json::string(shortened(text, longest_word_shown)));
    return fmt::format("'{}'", std::string_view(escaped).substr(1, escaped.size() - 2));
}

}  // namespace tenon::registry::validator
