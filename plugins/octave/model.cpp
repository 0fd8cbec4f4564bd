#include "model.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "tenon/sdk/adaptor/workspace.hpp"
#include "tenon/sdk/directory.hpp"
#include "tenon/sdk/parsed_files.hpp"
#include "tenon/sdk/plugin.hpp"
#include "tenon/sdk/record.hpp"

namespace tenon::octave {
namespace {

/// Those given to `addpath`, and the folders of private functions, packages and classes.
std::vector<std::string> function_folders(const Script& script, const Path& beside) {
    std::vector<std::string> folders = paths_in_texts(script.path_texts);
    for (const DirectoryEntry& entry : list_directory(beside)) {
        const bool is_used =
            entry.name.find_first_of("+@") == 0 && script.names.contains(entry.name.substr(1));
        if (is_used || entry.name == "private") {
            folders.push_back(entry.name);
        }
    }

    std::erase_if(
        folders, [&](const std::string& name) { return !status_of(beside / name).is_directory(); });
    return folders;
}

std::vector<std::string> possible_files(const Script& script, const Path& beside) {
    std::vector<std::string> paths = paths_in_texts(script.texts);

    // `run`, `feval` and `load` take a name without its extension.
    for (const std::string& text : script.texts) {
        for (const std::string& path : paths_in_texts({text})) {
            paths.push_back(path + ".m");
            paths.push_back(path + ".mat");
        }
    }
    for (const std::string& name : script.names) {
        const std::vector<std::string> file = paths_in_texts({name + ".m"});
        paths.insert(paths.end(), file.begin(), file.end());
    }

    for (const std::string& folder : function_folders(script, beside)) {
        for (const DirectoryEntry& entry : list_below(beside / folder)) {
            if (entry.name.ends_with(".m")) {
                paths.push_back(folder + '/' + entry.name);
            }
        }
    }
    return paths;
}

void require_signature(const Signature& function, const json::object& fields) {
    const json::object& parameters = fields.at("parameters").as_object();
    require_used_parameters(fields, {function.arguments.begin(), function.arguments.end()});

    for (std::size_t index = 0; index < parameters.size(); ++index) {
        if (!parameters.contains(function.arguments[index])) {
            refuse_parameter(
                "/parameters",
                fmt::format("the function's argument '{}' is missing", function.arguments[index]),
                "only the last arguments can be left out");
        }
    }

    for (const std::string& name : from_json<std::vector<std::string>>(fields.at("values"))) {
        if (std::ranges::count(function.results, name) == 0) {
            refuse_parameter("/values", fmt::format("the function has no result '{}'", name),
                             choices_hint(name, function.results));
        }
    }
}

}  // namespace

Model read_model(IncludeSearch& search, const std::vector<InputFile>& inputs,
                 const json::object& fields) {
    static ParsedFiles<Script> remembered;

    Model model;
    std::set<std::string> used;

    const auto read = [&](const ModelFile& file) {
        const auto script = remembered.get(file.location.value(), read_script);
        if (file.name == search.main().name) {
            model.function = script->function;
        }
        model.globals.insert(script->globals.begin(), script->globals.end());

        bool reads_parameter = false;
        for (const auto& [name, offsets] : script->first_reads) {
            used.insert(name);
            reads_parameter = reads_parameter || fields.at("parameters").as_object().contains(name);
        }
        if (reads_parameter) {
            model.scripts.push_back(file);
        }
        return possible_files(*script, file.location.value().parent_path());
    };
    const bool is_complete = read_scripts(search, inputs, fields, ".m", read);

    if (model.function) {
        require_signature(*model.function, fields);
        model.scripts.clear();
    } else if (is_complete) {
        require_used_parameters(fields, used);
    }
    return model;
}

}  // namespace tenon::octave
