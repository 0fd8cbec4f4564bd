#include "settings.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "tenon/sdk/adaptor/words.hpp"
#include "tenon/sdk/number.hpp"
#include "tenon/sdk/plugin.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::prusaslicer {
namespace {

/// The settings that hold a text for each extruder, or for each rule.
bool holds_texts(std::string_view name) {
    static const std::set<std::string_view> names = {"end_filament_gcode",
                                                     "extruder_colour",
                                                     "filament_colour",
                                                     "filament_notes",
                                                     "filament_type",
                                                     "gcode_substitutions",
                                                     "filament_ramming_parameters",
                                                     "start_filament_gcode",
                                                     "filament_settings_id"};
    return names.contains(name);
}

std::string scalar_text(const json::value& value) {
    std::string text = option_text(value);
    boost::replace_all(text, "\\", "\\\\");
    boost::replace_all(text, "\n", "\\n");
    boost::replace_all(text, "\r", "\\r");
    return text;
}

std::string setting_text(std::string_view name, const json::value& value) {
    const json::array items = value.is_array() ? value.get_array() : json::array(1, value);

    std::vector<std::string> texts;
    for (const json::value& item : items) {
        const std::string text = scalar_text(item);
        texts.push_back(holds_texts(name) ? '"' + boost::replace_all_copy(text, "\"", "\\\"") + '"'
                                          : text);
    }
    return fmt::to_string(fmt::join(texts, holds_texts(name) ? ";" : ","));
}

/// Empty unless the text is a list of numbers or percentages.
std::vector<double> numbers_in(std::string_view text) {
    std::vector<double> numbers;
    for (std::string_view item : split(text, ',')) {
        item = trimmed(item.ends_with('%') ? item.substr(0, item.size() - 1) : item);
        const std::optional<double> number = parse_double(item);
        if (!number) {
            return {};
        }
        numbers.push_back(*number);
    }
    return numbers;
}

/// The G-code has six digits of each number, and may fill a list up for the further extruders.
bool was_read_as_meant(const std::string& requested, const std::string& used) {
    const std::vector<double> found = numbers_in(used);
    if (found.empty()) {
        return true;
    }

    const std::vector<double> meant = numbers_in(requested);
    if (meant.empty() || meant.size() > found.size() ||
        (requested.ends_with('%') && !used.ends_with('%'))) {
        return false;
    }

    const auto is_same = [](double first, double second) {
        return std::abs(first - second) <= 1e-5 * std::abs(first);
    };
    return std::equal(meant.begin(), meant.end(), found.begin(), is_same);
}

std::string unknown_setting_message(const std::string& name, const Settings& used) {
    std::vector<std::string> names;
    for (const auto& setting : used) {
        names.push_back(setting.first);
    }

    const std::string hint = near_miss_hint(name, names);
    return fmt::format("PrusaSlicer has no setting '{}'{}{}", name, hint.empty() ? "" : "; ", hint);
}

}  // namespace

void add_setting(Settings& settings, std::string_view line) {
    const std::size_t equals = line.find('=');
    if (equals != std::string_view::npos) {
        settings[std::string(trimmed(line.substr(0, equals)))] = trimmed(line.substr(equals + 1));
    }
}

std::string ini_text(const Settings& settings) {
    std::string text;
    for (const auto& [name, value] : settings) {
        text += fmt::format("{} = {}\n", name, value);
    }
    return text;
}

Settings requested_settings(const json::object& fields) {
    Settings settings;
    for (const json::key_value_pair& setting : fields.at("settings").as_object()) {
        if (setting.key() == "post_process") {
            refuse_parameter("/settings/post_process", "post_process holds commands, not a value",
                             "put it in a profile, or give the G-code to a tenon.command/1 node");
        }
        settings[setting.key()] = setting_text(setting.key(), setting.value());
    }
    return settings;
}

Check check_settings_taken(const Settings& requested, const Settings& used) {
    for (const auto& [name, value] : requested) {
        const auto found = used.find(name);
        if (found == used.end()) {
            return {.name = "settings", .message = unknown_setting_message(name, used)};
        }
        if (!was_read_as_meant(value, found->second)) {
            return {.name = "settings",
                    .message = fmt::format("PrusaSlicer used {} = {} instead of {}", name,
                                           found->second, value)};
        }
    }
    return {.name = "settings", .passed = true};
}

}  // namespace tenon::prusaslicer
