#pragma once

#include <optional>
#include <pugixml.hpp>
#include <string_view>
#include <vector>

namespace tenon::inkscape {

/// A CSS selector of kinds, classes and ids, joined by spaces or ">". It refers to its text.
class Selector {
public:
    /// Nothing for any other selector, such as one with a pseudo-class.
    static std::optional<Selector> parse(std::string_view text);

    bool matches(pugi::xml_node element) const;

    /// Of two rules, the one with the greater number wins. It is below `greatest_weight`.
    int weight() const;

    static constexpr int greatest_weight = 1 << 24;

private:
    /// "text", ".note", "#title" or "*", each of which must hold for one element.
    struct Step {
        std::vector<std::string_view> tests;
        bool is_child = false;  ///< Of the element of the step before, and not just below it.
    };

    std::vector<Step> steps_;
};

}  // namespace tenon::inkscape
