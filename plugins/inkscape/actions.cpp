#include "actions.hpp"

#include <algorithm>
#include <map>
#include <vector>

#include <boost/algorithm/string/predicate.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "attributes.hpp"
#include "tenon/sdk/adaptor/result_name.hpp"
#include "tenon/sdk/adaptor/words.hpp"
#include "tenon/sdk/number.hpp"
#include "tenon/sdk/plugin.hpp"
#include "tenon/sdk/record.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::inkscape {
namespace {

using Actions = std::vector<std::string>;

/// These export actions only tune an export.
constexpr std::string_view export_settings =
    "export-area export-area-snap export-background-opacity export-ignore-filters export-margin "
    "export-pdf-version export-png-antialias export-png-color-mode export-png-compression "
    "export-png-use-dithering";

constexpr std::string_view refused_starts =
    "action-list active-window debug- dialog- element- export- file- inkscape-version query- quit "
    "select-list system-data user-data window-";

/// `starts` has a space between them.
bool starts_with_any(std::string_view name, std::string_view starts) {
    return std::ranges::any_of(split(starts, ' '),
                               [&](std::string_view start) { return name.starts_with(start); });
}

void require_drawing_action(const std::string& action, const std::string& pointer) {
    const std::string_view name = std::string_view(action).substr(0, action.find(':'));
    if (starts_with_any(name, refused_starts) && !is_listed(name, export_settings)) {
        refuse_parameter(pointer, fmt::format("'{}' is not an action on the drawing", name),
                         "the route opens, measures and exports it; see `formats`");
    }

    const bool sets_link = name.starts_with("object-set-") &&
                           (boost::contains(action, "href") || boost::contains(action, "absref") ||
                            has_outside_url(action));
    if (sets_link) {
        refuse_parameter(
            pointer, fmt::format("'{}' would link a file", action),
            "to swap a linked file, give the new one in `files` under the link's name");
    }
}

/// With nothing selected, these do nothing and say nothing.
void require_selection(const Actions& earlier, const std::string& action,
                       const std::string& pointer) {
    const bool needs_selection =
        starts_with_any(action, "object- page-fit-to-selection path- selection- transform-");
    const auto selects = [](const std::string& other) { return other.starts_with("select"); };

    if (needs_selection && std::ranges::none_of(earlier, selects)) {
        refuse_parameter(pointer, fmt::format("nothing is selected for '{}'", action),
                         "put select-by-id or select-all before it");
    }
}

void require_effective_settings(const json::object& fields) {
    const auto formats = from_json<Actions>(fields.at("formats"));
    const bool has_size = fields.contains("width") || fields.contains("height");
    const std::map<std::string, std::string_view> formats_by_setting = {
        {"area", "png svg pdf"},     {"object", "png svg pdf"},
        {"background", "png"},       {"dpi", has_size ? "pdf" : "png pdf"},
        {"height", "png"},           {"plain_svg", "svg"},
        {"text_to_path", "svg pdf"}, {"width", "png"}};

    for (const auto& [name, affected] : formats_by_setting) {
        const bool is_set = fields.contains(name) && fields.at(name) != false;
        const auto is_affected = [&](const std::string& format) {
            return is_listed(format, affected);
        };
        if (is_set && std::ranges::none_of(formats, is_affected)) {
            refuse_parameter(
                '/' + name, fmt::format("`{}` changes none of the `formats`", name),
                fmt::format("here it is only for {}", fmt::join(split(affected, ' '), " and ")));
        }
    }
}

void add_export_settings(Actions& actions, const json::object& fields) {
    for (const char* name : {"width", "height", "dpi"}) {
        if (const json::value* number = fields.if_contains(name)) {
            actions.push_back(fmt::format("export-{}:{}", name, number_text(*number)));
        }
    }

    if (const json::value* object = fields.if_contains("object")) {
        actions.insert(actions.end(), {"export-id:" + option_text(*object), "export-id-only"});
    }
    if (const json::value* area = fields.if_contains("area")) {
        actions.push_back("export-area-" + option_text(*area));
    }
    if (const json::value* colour = fields.if_contains("background")) {
        actions.insert(actions.end(), {"export-background:" + option_text(*colour),
                                       "export-background-opacity:1"});
    }
    if (fields.at("text_to_path").as_bool()) {
        actions.emplace_back("export-text-to-path");
    }
}

}  // namespace

std::string actions_text(const json::object& fields) {
    require_effective_settings(fields);

    Actions actions;
    add_export_settings(actions, fields);

    const auto own_actions = from_json<Actions>(fields.at("actions"));
    for (std::size_t index = 0; index < own_actions.size(); ++index) {
        const std::string pointer = fmt::format("/actions/{}", index);
        require_drawing_action(own_actions[index], pointer);
        require_selection(actions, own_actions[index], pointer);
        actions.push_back(own_actions[index]);
    }
    actions.emplace_back("query-all");

    // In a fixed order, since an export can change the drawing for those after it.
    const auto formats = from_json<Actions>(fields.at("formats"));
    for (const std::string_view format : {"png", "pdf", "svg"}) {
        if (std::ranges::count(formats, format) == 0) {
            continue;
        }
        if (format == "svg" && fields.at("plain_svg").as_bool()) {
            actions.emplace_back("export-plain-svg");
        }
        actions.insert(actions.end(), {"export-filename:" + written_name(format), "export-do"});
    }
    return fmt::to_string(fmt::join(actions, ";"));
}

}  // namespace tenon::inkscape
