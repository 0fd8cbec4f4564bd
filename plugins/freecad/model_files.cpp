#include "model_files.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>

#include "document.hpp"
#include "tenon/sdk/adaptor/file_walk.hpp"
#include "tenon/sdk/adaptor/linked_files.hpp"
#include "tenon/sdk/adaptor/python_imports.hpp"
#include "tenon/sdk/adaptor/words.hpp"
#include "tenon/sdk/mapped_file.hpp"
#include "tenon/sdk/plugin.hpp"
#include "tenon/sdk/record.hpp"

namespace tenon::freecad {
namespace {

using Redirections = std::map<std::string, std::map<std::string, std::string>>;

/// A model with all the documents that it links to.
struct LinkedModel {
    std::set<std::string> objects;
    std::set<std::string> aliases;
    Redirections redirections;
    bool is_complete = true;  ///< False while a node has yet to make one of the documents.
};

std::shared_ptr<const Document> read_whole_document(const ModelFile& file,
                                                    const std::string& pointer) {
    try {
        return read_document(*file.location);
    } catch (const Error& error) {
        refuse_parameter(pointer, fmt::format("{} is not a FreeCAD document: {}",
                                              file.seen_as.string(), error.fault().message));
    }
}

LinkedModel read_linked_model(IncludeSearch& search, const std::string& pointer) {
    LinkedModel model;
    FileWalk walk(search.main());

    while (const std::optional<ModelFile> file = walk.next()) {
        const std::shared_ptr<const Document> document = read_whole_document(*file, pointer);
        model.objects.insert(document->objects.begin(), document->objects.end());
        model.aliases.insert(document->aliases.begin(), document->aliases.end());

        for (const std::string& name : document->files) {
            if (is_inner_path(name)) {
                search.find(search.main(), name);
            }
        }
        for (const std::string& link : document->links) {
            const ModelFile target = follow_link(search, *file, link, pointer);
            if (!is_inner_path(link)) {
                model.redirections[file->name][link] = target.name;
            }
            walk.add(target);
        }
    }
    model.is_complete = walk.is_complete();
    return model;
}

[[noreturn]] void refuse_name(const std::string& pointer, std::string_view kind,
                              std::string_view name, const std::set<std::string>& known) {
    const std::string hint = known.empty() ? "name a property as Object.Property"
                                           : choices_hint(name, {known.begin(), known.end()});
    refuse_parameter(pointer, fmt::format("the model has no {} '{}'", kind, name), hint);
}

/// The driver judges what follows the object's name, since a file omits some properties.
void require_setting(const LinkedModel& model, const std::string& name,
                     const std::string& pointer) {
    const std::size_t dot = name.find('.');
    if (dot == std::string::npos) {
        if (!model.aliases.contains(name)) {
            refuse_name(pointer, "spreadsheet alias", name, model.aliases);
        }
        return;
    }

    const auto owns = [&](const std::string& object) { return name.starts_with(object + '.'); };
    if (std::ranges::none_of(model.objects, owns)) {
        refuse_name(pointer, "object", name.substr(0, dot), model.objects);
    }
}

void require_settings(const LinkedModel& model, const ModelFields& given) {
    for (const json::key_value_pair& parameter : given.fields.at("parameters").as_object()) {
        require_setting(model, parameter.key(),
                        given.pointer + "/parameters" + pointer_step(parameter.key()));
    }
}

/// FreeCAD would import as much of it as there is.
void require_step_end(const ModelFile& file, const std::string& pointer) {
    const MappedFile mapped(*file.location);
    if (mapped.bytes().rfind("END-ISO-10303-21") == std::string_view::npos) {
        refuse_parameter(pointer, fmt::format("{} is cut short, or is not a STEP file", file.name));
    }
}

Redirections examine_model(IncludeSearch& search, const ModelFields& given) {
    const std::string pointer = given.pointer + "/model";
    const ModelFile& main = search.main();
    if (!main.location) {
        return {};
    }

    const std::string extension = lower_extension(main.name);
    if (extension == ".fcstd") {
        LinkedModel model = read_linked_model(search, pointer);
        if (model.is_complete && !given.fields.contains("script")) {
            require_settings(model, given);
        }
        return std::move(model.redirections);
    }

    if (extension != ".step" && extension != ".stp") {
        refuse_parameter(pointer, fmt::format("{} is neither an .FCStd nor a STEP file", main.name),
                         "give a Python script or a macro as `script`");
    }
    require_step_end(main, pointer);
    return {};
}

}  // namespace

FoundSources find_model_sources(const SourcesRequest& request,
                                const std::vector<ModelFields>& models) {
    FoundSources found;
    for (const ModelFields& given : models) {
        if (const json::value* model = given.fields.if_contains("model")) {
            IncludeSearch search(request, std::string(model->as_string()));
            examine_model(search, given);
            add_found_sources(found, search.found(), given.pointer + "/model");
        }
        if (const json::value* script = given.fields.if_contains("script")) {
            IncludeSearch search(request, std::string(script->as_string()));
            find_python_imports(search);
            add_found_sources(found, search.found(), given.pointer + "/script");
        }
    }
    return found;
}

void prepare_models(const StepRequest& request, const std::vector<ModelFields>& models) {
    Redirections redirections;
    for (const ModelFields& given : models) {
        if (const json::value* model = given.fields.if_contains("model")) {
            IncludeSearch search(request, std::string(model->as_string()));
            redirections.merge(examine_model(search, given));
        }
    }

    // The driver edits each of these documents.
    for (const auto& [document, links] : redirections) {
        require_private_copy(request.directory, document);
    }
    write_new_file(request.directory / "tenon-driver/links.json", record_text(redirections));
}

}  // namespace tenon::freecad
