#include "project.hpp"

#include <algorithm>
#include <set>

#include <boost/filesystem/operations.hpp>
#include <fmt/format.h>

#include "embedded.hpp"
#include "log.hpp"
#include "tenon/sdk/adaptor/file_walk.hpp"
#include "tenon/sdk/adaptor/linked_files.hpp"
#include "tenon/sdk/adaptor/script_fields.hpp"
#include "tenon/sdk/adaptor/workspace.hpp"
#include "tenon/sdk/directory.hpp"
#include "tenon/sdk/parsed_files.hpp"
#include "tenon/sdk/plugin.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::godot {
namespace {

constexpr std::string_view project_root = "res://";

/// The driver reads the log as it grows. The tag keeps these out of force in an exported game. In
/// any folder but the top one, Godot reports an error of its own as it opens the log.
constexpr std::string_view own_settings = R"(
[logging]
file_logging/enable_file_logging.Server=true
file_logging/log_path.Server="res://tenon.log"
)";

std::vector<DeclaredOutput> outputs_of(const json::object& fields) {
    Plan plan;
    add_declared_outputs(plan, fields);
    return plan.outputs;
}

/// The texts in quotes that may be paths. A stray quote in a comment spoils only its own line.
std::set<std::string> quoted_paths(std::string_view bytes) {
    std::set<std::string> paths;
    for (const std::string_view line : split_lines(bytes)) {
        for (const char quote : {'"', '\''}) {
            const std::vector<std::string_view> pieces = split(line, quote);
            for (std::size_t i = 1; i + 1 < pieces.size(); i += 2) {
                if (pieces[i].find('.') != std::string_view::npos) {
                    paths.emplace(pieces[i]);
                }
            }
        }
    }
    return paths;
}

bool names_files(const Path& name) {
    static const std::set<std::string> extensions = {".escn", ".gd", ".gltf", ".tres", ".tscn"};
    return extensions.contains(name.extension().string());
}

void find_named_files(IncludeSearch& search, const std::vector<DeclaredOutput>& outputs) {
    static ParsedFiles<std::set<std::string>> remembered;

    FileWalk walk(search.main());
    while (const std::optional<ModelFile> file = walk.next()) {
        if (!names_files(file->name) || !status_of(*file->location).is_file()) {
            continue;
        }

        const auto texts = remembered.get(*file->location, quoted_paths);
        for (const std::string& text : *texts) {
            const std::string from_root = text.starts_with(project_root)
                                              ? text.substr(project_root.size())
                                              : (file->seen_as.parent_path() / text).string();

            for (const std::string& path : paths_in_texts({from_root})) {
                const auto holds = [&](const auto& output) { return is_within(path, output.path); };
                if (std::ranges::any_of(outputs, holds)) {
                    continue;
                }
                if (const std::optional<ModelFile> named = search.find(search.main(), path)) {
                    walk.add(*named);
                    search.find(search.main(), path + ".import");
                }
            }
        }
    }
}

void require_project(const InputFile& project) {
    if (!project.location) {
        return;
    }

    const Path settings = *project.location / "project.godot";
    if (!status_of(*project.location).is_directory() || !status_of(settings).is_file()) {
        refuse_parameter("/project", "expected the folder that holds project.godot");
    }
    if (read_file(settings).find("config_version=5") != std::string::npos) {
        refuse_parameter("/project", "the project is for Godot 4, and this route runs Godot 3");
    }
}

const InputFile* project_among(const std::vector<InputFile>& inputs, const json::object& fields) {
    const json::value* name = fields.if_contains("project");
    if (name == nullptr) {
        return nullptr;
    }
    return &*std::ranges::find(inputs, std::string(name->as_string()), &InputFile::name);
}

/// The script and the scene are staged at the top, where they would hide a file of the project.
void require_no_hidden_file(const StepRequest& request, const Path& project) {
    for (const std::string field : {"script", "scene"}) {
        const json::value* given = request.parameters.if_contains(field);
        if (given == nullptr) {
            continue;
        }

        const std::string name(given->as_string());
        if (status_of(project / name).is_file() &&
            read_file(project / name) != read_file(request.directory / name)) {
            refuse_parameter('/' + field,
                             fmt::format("the project has another file as res://{}", name),
                             "rename one of them");
        }
    }
}

void move_missing_files(const Path& from, const Path& to) {
    for (const DirectoryEntry& entry : list_directory(from)) {
        const FileStatus there = status_of(to / entry.name, Links::refuse);
        if (!there.exists()) {
            rename_path(from / entry.name, to / entry.name);
        } else if (there.is_directory() && entry.type == FileType::directory) {
            move_missing_files(from / entry.name, to / entry.name);
        }
    }
}

void unfold_project(const StepRequest& request, const InputFile& input) {
    require_project(input);

    // Godot writes into a project, so one that is used in place is copied after all.
    const Path staged = request.directory / input.name;
    const Path project = request.directory / "tenon-driver/project";
    if (status_of(staged, Links::refuse).is_directory()) {
        rename_path(staged, project);
    } else {
        boost::filesystem::copy(staged, project, boost::filesystem::copy_options::recursive);
        remove_tree(staged);
    }

    require_no_hidden_file(request, project);
    for (const DeclaredOutput& stale : outputs_of(request.parameters)) {
        remove_tree(project / stale.path);
    }

    move_missing_files(project, request.directory);
    remove_tree(project);
}

/// Godot leaves a file beside each asset that it imports.
void require_private_folders(const StepRequest& request) {
    for (const InputFile& input : request.inputs) {
        const Path staged = request.directory / input.name;
        if (status_of(staged).is_directory() &&
            !is_private_copy(request.directory, staged / "asset")) {
            throw Error(
                "INVALID_SOURCE",
                fmt::format("importing would write into '{}', which is used in place", input.name),
                "give that folder without `retain: false`");
        }
    }
}

std::string settings_text(const json::object& settings) {
    std::string text(own_settings);
    for (const json::key_value_pair& setting : settings) {
        const std::string_view name = setting.key();
        const std::size_t slash = name.find('/');

        std::string value = compact_json(setting.value());
        if (const json::array* vector = setting.value().if_array()) {
            value = fmt::format("Vector{}({})", vector->size(), value.substr(1, value.size() - 2));
        }
        text += fmt::format("[{}]\n{}={}\n", name.substr(0, slash), name.substr(slash + 1), value);
    }
    return text;
}

}  // namespace

FoundSources find_project_sources(const SourcesRequest& request) {
    if (const InputFile* project = project_among(request.inputs, request.parameters)) {
        require_project(*project);
        return {};
    }

    FoundSources found;
    for (const std::string field : {"script", "scene"}) {
        if (const json::value* main = request.parameters.if_contains(field)) {
            IncludeSearch search(request, std::string(main->as_string()));
            find_named_files(search, outputs_of(request.parameters));
            add_found_sources(found, search.found(), '/' + field);
        }
    }
    return found;
}

void prepare_project(const StepRequest& request) {
    const json::object& fields = request.parameters;
    if (const InputFile* project = project_among(request.inputs, fields)) {
        unfold_project(request, *project);
    } else if (!is_present(request.directory / "project.godot")) {
        write_new_file(request.directory / "project.godot", "config_version=4\n");
    }

    if (imports_first(fields)) {
        require_private_folders(request);
    }

    const Path overrides = request.directory / "override.cfg";
    const std::string own = is_present(overrides) ? read_file(overrides) : "";
    write_step_file(request.directory, "override.cfg",
                    own + settings_text(fields.at("settings").as_object()));

    if (fields.at("import").as_bool() && !fields.contains("pack")) {
        write_step_file(request.directory, "export_presets.cfg", embedded::export_presets_cfg);
    }
    make_directory(request.directory / "tenon-output");
}

}  // namespace tenon::godot
