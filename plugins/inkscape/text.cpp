#include "text.hpp"

#include <vector>

#include <boost/algorithm/string/predicate.hpp>
#include <fmt/format.h>

#include "tenon/sdk/adaptor/formats/editable_xml.hpp"
#include "tenon/sdk/adaptor/words.hpp"
#include "tenon/sdk/plugin.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::inkscape {
namespace {

bool is_span(pugi::xml_node node) {
    return is_listed(local_name(node.name()), "tspan textPath flowPara flowSpan flowDiv a");
}

bool is_characters(pugi::xml_node node) {
    return node.type() == pugi::node_pcdata || node.type() == pugi::node_cdata;
}

bool is_letters(pugi::xml_node node) {
    return is_characters(node) && !trimmed(node.value()).empty();
}

/// The span that holds the element's first letter, or in an empty text its first span. Nothing if
/// the element holds that letter itself.
pugi::xml_node leading_span(pugi::xml_node element) {
    for (const pugi::xml_node child : element.children()) {
        if (is_letters(child)) {
            return {};
        }
        if (is_span(child) && !child.find_node(is_letters).empty()) {
            return child;
        }
    }
    return element.find_child(is_span);
}

/// Further numbers in these would move or turn the letters of the old text.
void drop_kerning(pugi::xml_node element) {
    for (const char* name : {"x", "y", "dx", "dy", "rotate"}) {
        const std::string_view numbers = trimmed(element.attribute(name).value());
        element.attribute(name).set_value(
            std::string(numbers.substr(0, numbers.find_first_of(" ,"))).c_str());
    }
}

void set_line(pugi::xml_node element, std::string_view line) {
    while (true) {
        const pugi::xml_node kept = leading_span(element);
        const std::vector<pugi::xml_node> children(element.begin(), element.end());
        for (const pugi::xml_node child : children) {
            const bool is_said =
                is_characters(child) || is_span(child) || local_name(child.name()) == "tref";
            if (is_said && child != kept) {
                element.remove_child(child);
            }
        }

        drop_kerning(element);
        if (kept.empty()) {
            element.append_child(pugi::node_pcdata).set_value(std::string(line).c_str());
            return;
        }
        element = kept;
    }
}

void remove_ids(pugi::xml_node span) {
    for (; !span.empty(); span = span.find_child(is_span)) {
        span.remove_attribute("id");
    }
}

/// Inkscape sets each span with this role below the one before, by the text's line height.
void mark_as_line(pugi::xml_node span) {
    set_xml_attribute(span, "xmlns:sodipodi", "http://sodipodi.sourceforge.net/DTD/sodipodi-0.dtd");
    set_xml_attribute(span, "sodipodi:role", "line");
}

void set_lines(pugi::xml_node element, const std::vector<std::string_view>& lines) {
    const bool is_flowed = local_name(element.name()) == "flowRoot";

    set_line(element, "");
    pugi::xml_node span = element.find_child(is_span);
    if (span.empty()) {
        span = element.append_child(is_flowed ? "flowPara" : "tspan");
    }
    if (!is_flowed) {
        mark_as_line(span);
    }

    set_line(span, lines.front());
    for (std::size_t index = 1; index < lines.size(); ++index) {
        span = element.insert_copy_after(span, span);
        remove_ids(span);
        set_line(span, lines[index]);
    }
}

bool wraps_itself(pugi::xml_node element) {
    const std::string_view style = element.attribute("style").value();
    return boost::contains(style, "shape-inside:url") || boost::contains(style, "inline-size:");
}

}  // namespace

void set_text(pugi::xml_node element, const std::string& text, const std::string& pointer) {
    const std::string_view kind = local_name(element.name());
    const bool is_whole_text = is_listed(kind, "text flowRoot");
    if (!is_whole_text && (!is_span(element) || kind == "a")) {
        refuse_parameter(pointer,
                         fmt::format("'{}' is a <{}>, not a text", element.attribute("id").value(),
                                     valid_utf8(kind)),
                         "give the id of a <text> or a <tspan>");
    }

    require_xml_text(text, pointer);
    set_xml_attribute(element, "xml:space", "preserve");

    const std::vector<std::string_view> lines = split_lines(text);
    if (lines.size() <= 1) {
        set_line(element, lines.empty() ? "" : lines.front());
    } else if (!is_whole_text || local_name(leading_span(element).name()) == "textPath") {
        refuse_parameter(pointer, "a span or a text on a path can show only one line");
    } else if (wraps_itself(element)) {
        set_line(element, text);
    } else {
        set_lines(element, lines);
    }
}

}  // namespace tenon::inkscape
