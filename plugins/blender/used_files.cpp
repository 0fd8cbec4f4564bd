#include "used_files.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "tenon/sdk/path.hpp"
#include "tenon/sdk/plugin.hpp"

namespace tenon::blender {
namespace {

void add_paths_of_properties(std::set<std::string>& linked, const json::object& properties) {
    for (const json::key_value_pair& property : properties) {
        const std::string_view key = property.key();
        const bool is_path = key.ends_with("filepath") || key.ends_with("filepath_raw") ||
                             key.ends_with("filename") || key.ends_with("directory");
        if (!is_path || !property.value().is_string()) {
            continue;
        }

        std::string_view path = property.value().get_string();
        path.remove_prefix(std::min(path.find_first_not_of("./"), path.size()));
        linked.insert(series_start(std::string(path)));
    }
}

}  // namespace

std::string series_start(const std::string& name) {
    return name.substr(0, name.find_first_of("0123456789<", name.rfind('/') + 1));
}

void require_used_files(const json::object& fields, std::set<std::string> linked) {
    if (!fields.contains("files") || fields.contains("script") || fields.at("autoexec") == true) {
        return;
    }
    add_paths_of_properties(linked, fields.at("properties").as_object());

    for (const json::key_value_pair& file : fields.at("files").as_object()) {
        const std::string_view name = file.key();
        const auto opens = [&](const std::string& link) {
            return name.starts_with(link) || is_within(link, name);
        };

        if (std::ranges::none_of(linked, opens)) {
            refuse_parameter(
                "/files" + pointer_step(name), fmt::format("no linked file is named {}", name),
                linked.empty()
                    ? ""
                    : choices_hint(name, {linked.begin(), linked.end()}, "the scene links"));
        }
    }
}

}  // namespace tenon::blender
