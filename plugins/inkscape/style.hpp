#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

// The syntax of CSS, as far as it is needed. Nothing is refused. Views are into the text given.

namespace tenon::inkscape {

struct Declaration {
    std::string_view name;
    std::string_view value;
    bool is_important = false;
};

struct StyleRule {
    std::string_view selector;  ///< One, not a list.
    std::vector<Declaration> declarations;
};

/// Of an attribute "style", or of a rule.
std::vector<Declaration> parse_declarations(std::string_view text);

std::string without_comments(std::string_view sheet);

/// Of a sheet without comments. Rules that start with "@" are left out, but not those within them.
std::vector<StyleRule> parse_rules(std::string_view sheet);

/// Takes the target of a url() or of an import, and gives what is to stand in its place.
using LinkChange = std::function<std::string(std::string_view link, bool is_import)>;

/// A sheet or an attribute's value, with each link changed. Comments stay as they are.
std::string with_style_links(std::string_view style, const LinkChange& change);

}  // namespace tenon::inkscape
