#include "style.hpp"

#include "tenon/sdk/text.hpp"

namespace tenon::inkscape {
namespace {

/// Where the next comment, import or url() of a style starts.
std::size_t next_style_mark(std::string_view style) {
    for (std::size_t at = 0; at < style.size(); ++at) {
        const std::string_view rest = style.substr(at);
        if (rest.starts_with("/*") || rest.starts_with("@import") || rest.starts_with("url(")) {
            return at;
        }
    }
    return std::string_view::npos;
}

/// Takes the first characters of `rest`, or all that it has.
std::string_view take_front(std::string_view& rest, std::size_t count) {
    const std::string_view taken = rest.substr(0, count);
    rest.remove_prefix(taken.size());
    return taken;
}

std::string take_comment(std::string_view& rest) {
    std::string comment(take_front(rest, rest.find("*/")));
    return comment += take_front(rest, 2);
}

/// Takes a url() or an import up to the end of its link, which may be in quotes.
std::string take_changed_link(std::string_view& rest, const LinkChange& change) {
    const bool is_import = rest.starts_with('@');
    std::string text(take_front(rest, rest.find_first_of("('\"")));

    const std::string_view opening = take_front(rest, rest.find_first_not_of("('\" "));
    const bool is_bare = opening.empty() || trimmed(opening).ends_with('(');
    const char closing = is_bare ? ')' : trimmed(opening).back();

    text += opening;
    return text += change(trimmed(take_front(rest, rest.find(closing))), is_import);
}

}  // namespace

std::vector<Declaration> parse_declarations(std::string_view text) {
    std::vector<Declaration> declarations;
    for (const std::string_view part : split(text, ';')) {
        const std::size_t colon = part.find(':');
        if (colon == std::string_view::npos) {
            continue;
        }

        const std::string_view value = part.substr(colon + 1);
        const std::size_t mark = value.find('!');
        declarations.push_back({.name = trimmed(part.substr(0, colon)),
                                .value = trimmed(value.substr(0, mark)),
                                .is_important = mark != std::string_view::npos});
    }
    return declarations;
}

std::string without_comments(std::string_view sheet) {
    std::string text;
    while (!sheet.empty()) {
        text += take_front(sheet, sheet.find("/*"));
        take_comment(sheet);
    }
    return text;
}

std::vector<StyleRule> parse_rules(std::string_view sheet) {
    std::vector<StyleRule> rules;
    for (const std::string_view part : split(sheet, '}')) {
        const std::size_t opening = part.rfind('{');
        if (opening == std::string_view::npos) {
            continue;
        }

        const std::string_view before = part.substr(0, opening);
        const std::string_view selectors = trimmed(before.substr(before.find_last_of("{;") + 1));
        if (selectors.starts_with('@')) {
            continue;
        }

        const std::vector<Declaration> declarations = parse_declarations(part.substr(opening + 1));
        for (const std::string_view selector : split(selectors, ',')) {
            rules.push_back({.selector = trimmed(selector), .declarations = declarations});
        }
    }
    return rules;
}

std::string with_style_links(std::string_view style, const LinkChange& change) {
    std::string text(take_front(style, next_style_mark(style)));
    while (!style.empty()) {
        text += style.starts_with("/*") ? take_comment(style) : take_changed_link(style, change);
        text += take_front(style, next_style_mark(style));
    }
    return text;
}

}  // namespace tenon::inkscape
