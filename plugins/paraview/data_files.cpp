#include "data_files.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "references.hpp"
#include "tenon/sdk/adaptor/file_walk.hpp"
#include "tenon/sdk/adaptor/linked_files.hpp"
#include "tenon/sdk/adaptor/python_imports.hpp"
#include "tenon/sdk/directory.hpp"
#include "tenon/sdk/plugin.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::paraview {
namespace {

/// A staged name -> a reference as that file spells it -> one that reaches the staged copy.
using ReferenceChanges = std::map<std::string, std::map<std::string, std::string>>;

std::vector<std::string> staged_names(const json::object& fields, std::string_view field) {
    std::vector<std::string> names;
    if (const json::value* given = fields.if_contains(field)) {
        for (const json::value& name :
             given->is_array() ? given->get_array() : json::array{*given}) {
            names.emplace_back(name.as_string());
        }
    }
    return names;
}

std::shared_ptr<const References> references_of(const std::string& name, const Path& location,
                                                const std::string& pointer) {
    try {
        return read_references(name, location);
    } catch (const Error& error) {
        refuse_parameter(pointer,
                         fmt::format("{} cannot be read: {}", name, error.fault().message));
    }
}

void require_whole_directory(const ModelFile& directory, const std::string& pointer) {
    for (const DirectoryEntry& entry : list_below(*directory.location)) {
        if (entry.type == FileType::file) {
            references_of(directory.name + '/' + entry.name, *directory.location / entry.name,
                          pointer);
        }
    }
}

/// A state holds the absolute paths of the machine that saved it. So a file of the same name in
/// `files` or beside the state comes first, and a project can be moved.
ModelFile follow_reference(IncludeSearch& search, const ModelFile& from,
                           const std::string& reference, const std::string& pointer) {
    if (from.seen_as.extension() == ".pvsm" && !is_inner_path(reference)) {
        if (std::optional<ModelFile> beside = search.find(search.main(), bare_name(reference))) {
            return std::move(*beside);
        }
    }
    return follow_link(search, from, reference, pointer);
}

std::string staged_reference(const ModelFile& from, const ModelFile& target) {
    if (from.seen_as.extension() == ".pvsm") {
        return reader_path(target.name);
    }
    const Path folder = ("/" / Path(from.name)).parent_path();
    return ("/" / Path(target.name)).lexically_relative(folder).string();
}

ReferenceChanges follow_references(IncludeSearch& search, const std::string& pointer) {
    ReferenceChanges changes;
    FileWalk walk(search.main());

    while (const std::optional<ModelFile> file = walk.next()) {
        if (status_of(*file->location).is_directory()) {
            require_whole_directory(*file, pointer);
            continue;
        }

        const auto references = references_of(file->name, *file->location, pointer);
        for (const std::string& reference : references->files) {
            const ModelFile target = follow_reference(search, *file, reference, pointer);

            if (std::string staged = staged_reference(*file, target); staged != reference) {
                changes[file->name][reference] = std::move(staged);
            }
            walk.add(target);
        }
    }
    return changes;
}

void require_fitting_state(const json::object& fields, const ModelFile& state) {
    if (Path(state.name).extension() != ".pvsm") {
        refuse_parameter("/state", fmt::format("{} is not a .pvsm file", state.name),
                         "give a state that was saved in Python as `script`");
    }
    if (!state.location) {
        return;
    }

    const auto references = references_of(state.name, *state.location, "/state");
    if (fields.contains("data") && references->readers != 1) {
        refuse_parameter("/data",
                         fmt::format("`data` replaces the file of a state's only reader, and {} "
                                     "has {}",
                                     state.name, counted(references->readers, "reader")),
                         "give each file in `files`, under the name that the state has for it");
    }
    if (fields.contains("script")) {
        return;
    }

    for (const json::key_value_pair& parameter : fields.at("parameters").as_object()) {
        const std::string name = parameter.key();
        const auto owns = [&](const std::string& owner) { return name.starts_with(owner + '.'); };
        if (std::ranges::none_of(references->owners, owns)) {
            refuse_parameter(
                "/parameters" + pointer_step(name),
                fmt::format("'{}' is not Name.Property of a step or view in {}", name, state.name),
                choices_hint(name.substr(0, name.find('.')), references->owners));
        }
    }
}

/// The field whose files the pipeline starts from. `data` takes the place of a state's own.
std::string root_field(const json::object& fields) {
    return fields.contains("data") ? "data" : "state";
}

}  // namespace

FoundSources find_data_files(const SourcesRequest& request) {
    for (const std::string& name : staged_names(request.parameters, "state")) {
        require_fitting_state(request.parameters, IncludeSearch(request, name).main());
    }

    FoundSources found = python_script_sources(request);
    const std::string field = root_field(request.parameters);
    for (const std::string& name : staged_names(request.parameters, field)) {
        IncludeSearch search(request, name);
        follow_references(search, '/' + field);
        add_found_sources(found, search.found(), '/' + field);
    }
    return found;
}

void prepare_data_files(const StepRequest& request) {
    const json::object& fields = request.parameters;
    for (const std::string& name : staged_names(fields, "state")) {
        require_fitting_state(fields, IncludeSearch(request, name).main());
        if (fields.contains("data")) {
            write_step_file(
                request.directory, name,
                with_state_data(request.directory / name, staged_names(fields, "data")));
        }
    }

    ReferenceChanges changes;
    const std::string field = root_field(fields);
    for (const std::string& name : staged_names(fields, field)) {
        IncludeSearch search(request, name);
        changes.merge(follow_references(search, '/' + field));
    }
    for (const auto& [name, references] : changes) {
        write_step_file(request.directory, name,
                        with_references(request.directory / name, references));
    }
}

}  // namespace tenon::paraview
