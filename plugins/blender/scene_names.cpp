#include "scene_names.hpp"

#include <array>
#include <vector>

#include <fmt/format.h>

#include "tenon/sdk/plugin.hpp"

namespace tenon::blender {
namespace {

struct BlockKind {
    std::string_view collection;  ///< In `bpy.data`.
    std::string_view code;
    std::string_view noun;
};

constexpr BlockKind object_kind = {"objects", "OB", "object"};
constexpr BlockKind scene_kind = {"scenes", "SC", "scene"};

/// Only kinds that Blender never makes up when it opens an old file.
constexpr std::array<BlockKind, 8> block_kinds = {{object_kind,
                                                   scene_kind,
                                                   {"cameras", "CA", "camera"},
                                                   {"images", "IM", "image"},
                                                   {"lights", "LA", "light"},
                                                   {"materials", "MA", "material"},
                                                   {"meshes", "ME", "mesh"},
                                                   {"worlds", "WO", "world"}}};

void require_name(const std::set<std::string>& names, const BlockKind& kind, std::string_view name,
                  const std::string& pointer) {
    if (names.contains(fmt::format("{}{}", kind.code, name))) {
        return;
    }

    std::vector<std::string> known;
    for (const std::string& other : names) {
        if (other.starts_with(kind.code)) {
            known.push_back(other.substr(kind.code.size()));
        }
    }
    refuse_parameter(pointer, fmt::format("the .blend file has no {} '{}'", kind.noun, name),
                     known.empty() ? "" : choices_hint(name, known));
}

/// The driver judges the rest of the path, and a name that is spelt with an escape.
void require_path_start(const std::set<std::string>& names, std::string_view path,
                        const std::string& pointer) {
    constexpr std::string_view optional_start = "bpy.data.";
    if (path.starts_with(optional_start)) {
        path.remove_prefix(optional_start.size());
    }

    for (const BlockKind& kind : block_kinds) {
        const std::string start = fmt::format("{}[\"", kind.collection);
        if (!path.starts_with(start)) {
            continue;
        }

        const std::string_view rest = path.substr(start.size());
        const std::string_view name = rest.substr(0, rest.find_first_of("\"\\"));
        if (rest.substr(name.size()).starts_with("\"]")) {
            require_name(names, kind, name, pointer);
        }
    }
}

}  // namespace

void require_known_names(const json::object& fields, const std::set<std::string>& names) {
    if (fields.contains("script") || !fields.at("imports").as_array().empty()) {
        return;
    }

    if (const json::value* scene = fields.if_contains("scene_name")) {
        require_name(names, scene_kind, scene->as_string(), "/scene_name");
    }
    for (const json::key_value_pair& property : fields.at("properties").as_object()) {
        require_path_start(names, property.key(), "/properties" + pointer_step(property.key()));
    }
    for (const json::key_value_pair& value : fields.at("values").as_object()) {
        require_path_start(names, value.value().as_string(), "/values" + pointer_step(value.key()));
    }

    for (const std::string field : {"cameras", "objects"}) {
        const json::value* listed = fields.if_contains(field);
        for (std::size_t i = 0; listed != nullptr && i < listed->as_array().size(); ++i) {
            require_name(names, object_kind, listed->at(i).as_string(),
                         fmt::format("/{}/{}", field, i));
        }
    }
}

}  // namespace tenon::blender
