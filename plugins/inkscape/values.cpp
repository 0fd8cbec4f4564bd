#include "values.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include <boost/algorithm/string/case_conv.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "style.hpp"
#include "tenon/sdk/adaptor/words.hpp"
#include "tenon/sdk/plugin.hpp"
#include "tenon/sdk/text.hpp"
#include "tenon/sdk/user_text.hpp"

namespace tenon::inkscape {
namespace {

constexpr std::string_view colour_names =
    "aliceblue antiquewhite aqua aquamarine azure beige bisque black blanchedalmond blue "
    "blueviolet brown burlywood cadetblue chartreuse chocolate coral cornflowerblue cornsilk "
    "crimson cyan darkblue darkcyan darkgoldenrod darkgray darkgreen darkgrey darkkhaki "
    "darkmagenta darkolivegreen darkorange darkorchid darkred darksalmon darkseagreen "
    "darkslateblue darkslategray darkslategrey darkturquoise darkviolet deeppink deepskyblue "
    "dimgray dimgrey dodgerblue firebrick floralwhite forestgreen fuchsia gainsboro ghostwhite "
    "gold goldenrod gray green greenyellow grey honeydew hotpink indianred indigo ivory khaki "
    "lavender lavenderblush lawngreen lemonchiffon lightblue lightcoral lightcyan "
    "lightgoldenrodyellow lightgray lightgreen lightgrey lightpink lightsalmon lightseagreen "
    "lightskyblue lightslategray lightslategrey lightsteelblue lightyellow lime limegreen linen "
    "magenta maroon mediumaquamarine mediumblue mediumorchid mediumpurple mediumseagreen "
    "mediumslateblue mediumspringgreen mediumturquoise mediumvioletred midnightblue mintcream "
    "mistyrose moccasin navajowhite navy oldlace olive olivedrab orange orangered orchid "
    "palegoldenrod palegreen paleturquoise palevioletred papayawhip peachpuff peru pink plum "
    "powderblue purple rebeccapurple red rosybrown royalblue saddlebrown salmon sandybrown "
    "seagreen seashell sienna silver skyblue slateblue slategray slategrey snow springgreen "
    "steelblue tan teal thistle tomato turquoise violet wheat white whitesmoke yellow yellowgreen";

/// The items of a list that has commas or spaces between them.
std::vector<std::string_view> items_of(std::string_view list) {
    std::vector<std::string_view> items;
    for (const std::string_view part : split(list, ',')) {
        std::ranges::copy_if(split(trimmed(part), ' '), std::back_inserter(items),
                             [](std::string_view item) { return !item.empty(); });
    }
    return items;
}

bool is_length(std::string_view value) {
    const std::size_t unit = value.find_last_of("0123456789.") + 1;
    return is_decimal(value.substr(0, unit)) &&
           (unit == value.size() || is_listed(value.substr(unit), "% cm em ex in mm pc pt px"));
}

bool are_lengths(std::string_view value) {
    return !items_of(value).empty() && std::ranges::all_of(items_of(value), is_length);
}

bool is_colour(std::string_view value) {
    if (value.starts_with('#')) {
        return (value.size() == 4 || value.size() == 7) &&
               value.find_first_not_of("0123456789abcdefABCDEF", 1) == std::string_view::npos;
    }
    if ((value.starts_with("rgb(") || value.starts_with("hsl(")) && value.ends_with(')')) {
        const std::string_view numbers = value.substr(4, value.size() - 5);
        return std::ranges::count(numbers, ',') == 2 && are_lengths(numbers);
    }
    return is_listed(boost::to_lower_copy(std::string(value)), colour_names);
}

bool is_inner_link(std::string_view value) {
    return value.starts_with("url(");
}

bool is_paint(std::string_view value) {
    return is_colour(value) || is_inner_link(value);
}

bool is_transform(std::string_view value) {
    std::vector<std::string_view> steps = split(value, ')');
    if (!steps.back().empty()) {
        return false;
    }
    steps.pop_back();

    return std::ranges::all_of(steps, [](std::string_view step) {
        const std::vector<std::string_view> parts = split(step, '(');
        const std::vector<std::string_view> name = items_of(parts.front());
        const std::vector<std::string_view> numbers = items_of(parts.back());
        return parts.size() == 2 && name.size() == 1 &&
               is_listed(name.front(), "matrix rotate scale skewX skewY translate") &&
               !numbers.empty() && std::ranges::all_of(numbers, is_decimal);
    });
}

struct ValueForm {
    std::string_view names;  ///< Of the attributes and properties that have this form.
    std::string_view keywords;
    bool (*accepts)(std::string_view) = nullptr;  ///< What is no keyword.
    std::string_view description;                 ///< Of what that accepts.
};

constexpr std::array<ValueForm, 17> value_forms = {{
    {"fill stroke", "none currentColor context-fill context-stroke", is_paint,
     "a colour's name, #rrggbb, rgb(r, g, b) or url(#id)"},
    {"color flood-color stop-color", "currentColor", is_colour,
     "a colour's name, #rrggbb or rgb(r, g, b)"},
    {"clip-path filter marker-end marker-mid marker-start mask", "none", is_inner_link, "url(#id)"},
    {"fill-opacity flood-opacity opacity stop-opacity stroke-miterlimit stroke-opacity", "",
     is_decimal, "a number"},
    {"cx cy r stroke-dashoffset stroke-width x1 x2 y1 y2", "", is_length, "a length"},
    {"height rx ry width", "auto", is_length, "a length"},
    {"dx dy x y", "", are_lengths, "a length"},
    {"stroke-dasharray", "none", are_lengths, "a list of lengths"},
    {"letter-spacing line-height word-spacing", "normal", is_length, "a length"},
    {"font-size", "xx-small x-small small medium large x-large xx-large smaller larger", is_length,
     "a length"},
    {"transform", "", is_transform, "steps such as translate(10, 0) rotate(30), without units"},
    {"font-weight", "normal bold bolder lighter 100 200 300 400 500 600 700 800 900"},
    {"font-style", "normal italic oblique"},
    {"text-anchor", "start middle end"},
    {"display", "none inline block"},
    {"visibility", "visible hidden collapse"},
    {"stroke-linecap", "butt round square"},
}};

std::string expected_text(const ValueForm& form) {
    const std::string keywords = fmt::to_string(fmt::join(split(form.keywords, ' '), ", "));
    if (form.description.empty()) {
        return "expected one of " + keywords;
    }
    return fmt::format("expected {}{}{}", form.description, keywords.empty() ? "" : "; or ",
                       keywords);
}

void require_link_targets(pugi::xml_node element, const std::string& value,
                          const std::string& pointer) {
    with_style_links(value, [&](std::string_view link, bool /*is_import*/) {
        const auto is_target = [&](pugi::xml_node node) {
            return link == fmt::format("#{}", node.attribute("id").value());
        };
        if (element.root().find_node(is_target).empty()) {
            refuse_parameter(pointer, fmt::format("the drawing has no element {}", link));
        }
        return std::string(link);
    });
}

}  // namespace

void require_readable_value(pugi::xml_node element, const std::string& name,
                            const std::string& value, const std::string& pointer) {
    const auto form = std::ranges::find_if(
        value_forms, [&](const ValueForm& candidate) { return is_listed(name, candidate.names); });
    if (form == value_forms.end()) {
        return;
    }

    const std::string_view text = trimmed(value);
    const bool is_keyword = text == "inherit" || is_listed(text, form->keywords);
    if (!is_keyword && (form->accepts == nullptr || !form->accepts(text))) {
        refuse_parameter(pointer, fmt::format("Inkscape cannot read '{}' as {}", value, name),
                         expected_text(*form));
    }
    require_link_targets(element, value, pointer);
}

}  // namespace tenon::inkscape
