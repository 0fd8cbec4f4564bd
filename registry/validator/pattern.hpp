#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace tenon::registry::validator {

/// An ECMAScript regular expression over the characters of UTF-8 text, whatever the locale.
class Pattern {
public:
    /// Throws INVALID_SCHEMA if it is malformed, or uses back references or Unicode properties.
    explicit Pattern(std::string_view expression);

    const std::string& expression() const { return expression_; }

    /// Whether it matches anywhere. Throws LIMIT_EXCEEDED if finding out takes too many steps.
    bool search(std::string_view text) const;

private:
    struct Automaton;

    std::string expression_;
    std::shared_ptr<const Automaton> automaton_;
};

}  // namespace tenon::registry::validator
