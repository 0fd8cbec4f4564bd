#include "attributes.hpp"

#include <algorithm>
#include <vector>

#include <boost/algorithm/string/case_conv.hpp>
#include <fmt/format.h>

#include "tenon/sdk/adaptor/formats/editable_xml.hpp"
#include "tenon/sdk/adaptor/words.hpp"
#include "tenon/sdk/plugin.hpp"
#include "tenon/sdk/text.hpp"
#include "values.hpp"

namespace tenon::inkscape {
namespace {

/// What any element can be given, whether or not it has it already.
constexpr std::string_view style_properties =
    "clip-path color display fill fill-opacity fill-rule filter flood-color flood-opacity "
    "font-family font-size font-stretch font-style font-variant font-weight image-rendering "
    "letter-spacing line-height marker-end marker-mid marker-start mask mix-blend-mode opacity "
    "paint-order shape-rendering stop-color stop-opacity stroke stroke-dasharray stroke-dashoffset "
    "stroke-linecap stroke-linejoin stroke-miterlimit stroke-opacity stroke-width text-anchor "
    "text-decoration visibility word-spacing";

/// The attributes that an element of this kind may leave out.
std::string_view optional_attributes(std::string_view kind) {
    if (kind == "rect") {
        return "class transform x y rx ry";
    }
    if (is_listed(kind, "circle ellipse")) {
        return "class transform cx cy";
    }
    if (kind == "line") {
        return "class transform x1 y1 x2 y2";
    }
    if (is_listed(kind, "text tspan")) {
        return "class transform x y dx dy";
    }
    if (is_listed(kind, "image use svg")) {
        return "class transform x y width height preserveAspectRatio";
    }
    return "class transform";
}

std::string_view property_name(std::string_view declaration) {
    return trimmed(declaration.substr(0, declaration.find(':')));
}

std::vector<std::string> settable_names(pugi::xml_node element) {
    std::vector<std::string> names;
    for (const pugi::xml_attribute attribute : element.attributes()) {
        names.push_back(valid_utf8(attribute.name()));
    }
    for (const std::string_view list :
         {optional_attributes(local_name(element.name())), style_properties}) {
        const std::vector<std::string_view> words = split(list, ' ');
        names.insert(names.end(), words.begin(), words.end());
    }
    return names;
}

bool has_property(pugi::xml_node element, std::string_view name) {
    const std::vector<std::string_view> style = split(element.attribute("style").value(), ';');
    return !name.empty() && std::ranges::count(style, name, property_name) > 0;
}

/// The element's style without that property, and with a semicolon after each of the others.
std::string style_without(pugi::xml_node element, std::string_view name) {
    std::string style;
    for (const std::string_view declaration : split(element.attribute("style").value(), ';')) {
        if (!trimmed(declaration).empty() && property_name(declaration) != name) {
            style += fmt::format("{};", declaration);
        }
    }
    return style;
}

bool is_one_property_value(std::string_view value) {
    return value.find_first_of(";{}\\!") == std::string_view::npos &&
           value.find("/*") == std::string_view::npos && std::ranges::count(value, '\'') % 2 == 0 &&
           std::ranges::count(value, '"') % 2 == 0;
}

/// Inkscape repeats a text's style on each of its spans, where it would win.
void drop_property_from_spans(pugi::xml_node text, const std::string& name) {
    for (const pugi::xpath_node& found : text.select_nodes(".//*")) {
        found.node().remove_attribute(name.c_str());
        found.node().attribute("style").set_value(style_without(found.node(), name).c_str());
    }
}

void set_property(pugi::xml_node element, const std::string& name, const std::string& value,
                  const std::string& pointer) {
    if (!is_one_property_value(value)) {
        refuse_parameter(pointer, fmt::format("'{}' is not the value of one style property", value),
                         "leave out ; { } \\ ! and /*, and close each quote");
    }
    require_readable_value(element, name, value, pointer);

    set_xml_attribute(element, "style", style_without(element, name) + name + ':' + value);
    if (is_listed(local_name(element.name()), "text flowRoot")) {
        drop_property_from_spans(element, name);
    }
}

/// Inkscape places its own lines anew. A span from another program keeps its place.
void require_own_position(pugi::xml_node text, const std::string& name,
                          const std::string& pointer) {
    const pugi::xml_node span = text.select_node(".//text()[normalize-space()]").parent();
    const bool is_line =
        !span.select_node("ancestor-or-self::*[@sodipodi:role='line']").node().empty();

    if (span != text && !is_line && !span.attribute(name.c_str()).empty()) {
        refuse_parameter(pointer,
                         fmt::format("a span of '{}' has its own {}, which would win",
                                     text.attribute("id").value(), name),
                         "move the text with `transform`, as in translate(10, 0)");
    }
}

}  // namespace

void set_attribute(pugi::xml_node element, const std::string& name, const std::string& value,
                   const std::string& pointer) {
    require_xml_text(value, pointer);
    if (is_listed(name, "id style") || name.starts_with("on") || name.starts_with("xml")) {
        refuse_parameter(pointer, fmt::format("'{}' cannot be set", name),
                         name == "style" ? "give each property by its own name, such as fill" : "");
    }

    const bool is_link = is_listed(local_name(name), "href absref") && !value.starts_with('#');
    if (is_link || has_outside_url(value)) {
        refuse_parameter(
            pointer, fmt::format("'{}' would be read as a file's name", value),
            "to swap a linked file, give the new one in `files` under the link's name");
    }

    if (is_listed(name, style_properties) || has_property(element, name)) {
        set_property(element, name, value, pointer);
        return;
    }

    const std::vector<std::string> names = settable_names(element);
    if (std::ranges::count(names, name) == 0) {
        refuse_parameter(
            pointer,
            fmt::format("'{}' has no attribute '{}'", element.attribute("id").value(), name),
            near_miss_hint(name, names));
    }
    if (local_name(element.name()) == "text" && is_listed(name, "x y")) {
        require_own_position(element, name, pointer);
    }

    require_readable_value(element, name, value, pointer);
    set_xml_attribute(element, name.c_str(), value);
}

bool has_outside_url(std::string_view value) {
    const std::string lower = boost::to_lower_copy(std::string(value));
    for (std::size_t at = lower.find("url("); at != std::string::npos;
         at = lower.find("url(", at + 1)) {
        const std::size_t target = lower.find_first_not_of(" '\"", at + 4);
        if (target == std::string::npos || lower[target] != '#') {
            return true;
        }
    }
    return false;
}

}  // namespace tenon::inkscape
