#include "bundle.hpp"

#include <ranges>
#include <set>

#include <fmt/format.h>

#include "tenon/sdk/plugin.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::prusaslicer {
namespace {

/// The presets of one kind: "printer", "print" or "filament".
class PresetFamily {
public:
    PresetFamily(const Bundle& bundle, std::string kind)
        : bundle_(bundle), kind_(std::move(kind)) {}

    /// A later parent wins over an earlier one, and the preset over them all.
    const Settings& resolve(const std::string& name) {
        if (const auto known = resolved_.find(name); known != resolved_.end()) {
            return known->second;
        }
        if (!started_.insert(name).second || started_.size() > nesting_limit) {
            refuse(fmt::format("the {} preset '{}' inherits without end", kind_, name));
        }

        Settings settings = section(name);
        const std::vector<std::string> parents = parents_in(settings);
        for (const std::string& parent : std::views::reverse(parents)) {
            const Settings& inherited = resolve(parent);
            settings.insert(inherited.begin(), inherited.end());
        }

        settings.erase("inherits");
        return resolved_[name] = std::move(settings);
    }

private:
    [[noreturn]] void refuse(std::string message, std::string hint = {}) const {
        refuse_parameter("/presets/" + kind_, std::move(message), std::move(hint));
    }

    const Settings& section(const std::string& name) const {
        const auto found = bundle_.find(kind_ + ':' + name);
        if (found == bundle_.end()) {
            refuse(fmt::format("the bundle has no {} preset '{}'", kind_, name), hint_for(name));
        }
        return found->second;
    }

    std::string hint_for(const std::string& name) const {
        std::vector<std::string> names;
        for (const auto& entry : bundle_) {
            if (entry.first.starts_with(kind_ + ':')) {
                names.push_back(valid_utf8(entry.first.substr(kind_.size() + 1)));
            }
        }

        const std::string near_miss = near_miss_hint(name, names);
        return near_miss.empty() ? fmt::format("each has a heading such as [{}:name]", kind_)
                                 : near_miss;
    }

    /// An exported preset is complete, and only names the system preset that it came from.
    std::vector<std::string> parents_in(const Settings& preset) const {
        const auto inherits = preset.find("inherits");
        if (inherits == preset.end()) {
            return {};
        }

        std::vector<std::string> parents;
        for (const std::string_view piece : split(inherits->second, ';')) {
            std::string name(trimmed(piece));
            std::erase(name, '"');

            const bool is_needed =
                bundle_.contains("vendor") || bundle_.contains(kind_ + ':' + name);
            if (!name.empty() && is_needed) {
                parents.push_back(valid_utf8(name));
            }
        }
        return parents;
    }

    const Bundle& bundle_;
    std::string kind_;
    std::set<std::string> started_;
    std::map<std::string, Settings> resolved_;
};

}  // namespace

Bundle parse_bundle(std::string_view text) {
    Bundle bundle;
    Settings* section = nullptr;

    for (const std::string_view untrimmed : split_lines(without_bom(text))) {
        const std::string_view line = trimmed(untrimmed);
        if (line.starts_with('[') && line.ends_with(']')) {
            section = &bundle[std::string(line.substr(1, line.size() - 2))];
        } else if (section != nullptr && !line.starts_with('#') && !line.starts_with(';')) {
            add_setting(*section, line);
        }
    }
    return bundle;
}

Settings preset_settings(const Bundle& bundle, const json::object& presets) {
    Settings settings;
    for (const json::key_value_pair& preset : presets) {
        const std::string kind(preset.key());
        const std::string name(preset.value().as_string());

        PresetFamily family(bundle, kind);
        const Settings& own = family.resolve(name);
        settings.insert(own.begin(), own.end());
    }
    return settings;
}

}  // namespace tenon::prusaslicer
