#include "text_fonts.hpp"

#include <algorithm>
#include <cctype>
#include <map>

#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <fmt/format.h>

#include "selector.hpp"
#include "style.hpp"
#include "tenon/sdk/adaptor/words.hpp"
#include "tenon/sdk/text.hpp"
#include "tenon/sdk/user_text.hpp"

namespace tenon::inkscape {
namespace {

/// What holds for the letters in an element.
struct TextStyle {
    std::string_view families;
    bool is_hidden = false;
};

/// In "bold 12px/1.5 Lato, serif", the families follow the size. A bare number is a weight.
std::string_view families_in_shorthand(std::string_view font) {
    while (!font.empty()) {
        const std::string_view word = font.substr(0, font.find(' '));
        font = trimmed(font.substr(word.size()));

        const bool is_length = (word.starts_with('.') ||
                                std::isdigit(static_cast<unsigned char>(word.front())) != 0) &&
                               !is_decimal(word);
        if (is_length || word.ends_with("small") || word.ends_with("large") ||
            is_listed(word, "medium smaller larger")) {
            break;
        }
    }
    return font;
}

bool concerns_letters(const Declaration& declaration) {
    return is_listed(declaration.name, "display font font-family");
}

class Cascade {
public:
    /// The sheets have no comments, and must outlive it.
    explicit Cascade(const std::vector<std::string>& sheets) {
        for (const std::string& sheet : sheets) {
            for (StyleRule& rule : parse_rules(sheet)) {
                const std::optional<Selector> selector = Selector::parse(rule.selector);
                if (selector && std::ranges::any_of(rule.declarations, concerns_letters)) {
                    rules_.emplace_back(*selector, std::move(rule.declarations));
                }
            }
        }
    }

    TextStyle style_of(pugi::xml_node element) {
        std::vector<pugi::xml_node> unknown;
        for (; element.type() == pugi::node_element && !styles_.contains(element);
             element = element.parent()) {
            unknown.push_back(element);
        }

        TextStyle style = styles_[element];
        for (; !unknown.empty(); unknown.pop_back()) {
            style = own_style(unknown.back(), style);
            styles_[unknown.back()] = style;
        }
        return style;
    }

private:
    /// By weight, and then in the order of the text: the last one wins.
    std::multimap<int, Declaration> declarations_for(pugi::xml_node element) const {
        std::multimap<int, Declaration> found;
        const auto add = [&](const std::vector<Declaration>& declarations, int weight) {
            for (const Declaration& declaration : declarations) {
                const int bonus = declaration.is_important ? 2 * Selector::greatest_weight : 0;
                found.emplace(weight + bonus, declaration);
            }
        };

        for (const char* name : {"display", "font-family"}) {
            if (const pugi::xml_attribute attribute = element.attribute(name)) {
                add({{.name = name, .value = trimmed(attribute.value())}}, -1);
            }
        }
        for (const auto& [selector, declarations] : rules_) {
            if (selector.matches(element)) {
                add(declarations, selector.weight());
            }
        }
        add(parse_declarations(element.attribute("style").value()), Selector::greatest_weight);
        return found;
    }

    TextStyle own_style(pugi::xml_node element, const TextStyle& inherited) const {
        TextStyle style = inherited;
        for (const auto& [weight, declaration] : declarations_for(element)) {
            if (declaration.name == "display") {
                style.is_hidden = inherited.is_hidden || declaration.value == "none";
            } else if (declaration.name == "font-family") {
                style.families =
                    declaration.value == "inherit" ? inherited.families : declaration.value;
            } else if (declaration.name == "font") {
                const std::string_view families = families_in_shorthand(declaration.value);
                style.families = families.empty() ? inherited.families : families;
            }
        }
        return style;
    }

    std::vector<std::pair<Selector, std::vector<Declaration>>> rules_;
    std::map<pugi::xml_node, TextStyle> styles_;
};

std::vector<std::string> split_families(std::string_view list) {
    std::vector<std::string> families;
    for (const std::string_view part : split(list, ',')) {
        std::string family = boost::trim_copy_if(std::string(part), boost::is_any_of("'\" \t\r\n"));
        if (!family.empty()) {
            families.push_back(std::move(family));
        }
    }
    return families;
}

}  // namespace

std::vector<FontUse> font_uses(const pugi::xml_document& drawing, std::vector<std::string> sheets) {
    constexpr const char* letters_query =
        "//*[contains(' text tspan textPath flowPara flowSpan flowDiv a ',"
        " concat(' ', local-name(), ' '))]/text()[normalize-space()]";
    constexpr std::size_t longest_quote = 30;

    for (const pugi::xpath_node& found : drawing.select_nodes("//*[local-name()='style']/text()")) {
        sheets.emplace_back(found.node().value());
    }
    std::ranges::transform(sheets, sheets.begin(), without_comments);
    Cascade cascade(sheets);

    std::vector<FontUse> uses;
    for (const pugi::xpath_node& found : drawing.select_nodes(letters_query)) {
        const TextStyle style = cascade.style_of(found.parent());
        if (!style.is_hidden) {
            const std::string quote = shortened(trimmed(found.node().value()), longest_quote);
            uses.push_back({.families = split_families(style.families),
                            .user = fmt::format("the text '{}'", quote)});
        }
    }
    return uses;
}

}  // namespace tenon::inkscape
