#include "tenon/sdk/include_search.hpp"

#include <cstdlib>

#include <boost/filesystem/operations.hpp>
#include <fmt/format.h>

#include "tenon/sdk/file.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon {
namespace {

/// With no "." and no ".." except at the start.
Path plain_form(const Path& path) {
    const Path normal = path.lexically_normal();
    return normal.string().starts_with("./") ? Path(normal.string().substr(2)) : normal;
}

std::string staged_name_of(const Path& seen_as) {
    static const std::map<std::string, std::string> outside = {
        {"/", "_root"}, {"..", "_up"}, {"~", "_home"}};

    Path name;
    for (const Path& part : seen_as) {
        const auto renamed = outside.find(part.string());
        name /= renamed == outside.end() ? part : Path(renamed->second);
    }
    return name.string();
}

/// Only the disk knows what ".." means below a link.
Path plain_location(const Path& location) {
    const bool climbs = location.string().find("..") != std::string::npos;
    return climbs ? resolved_path(location.parent_path()) / location.filename()
                  : plain_form(location);
}

/// Where a reference leads from the folder of a file, if that is the user's.
std::vector<Path> locations_beside(const ModelFile& file, const std::string& reference) {
    if (!file.is_among_sources) {
        return {};
    }
    return {plain_location(file.location->parent_path() / reference)};
}

/// Where a reference that starts with "/" or "~/" leads.
std::vector<Path> locations_from_root(const std::string& reference) {
    if (reference.starts_with('/')) {
        return {plain_location(reference)};
    }

    const char* home = std::getenv("HOME");
    if (home == nullptr) {
        return {};
    }
    return {plain_location(home + reference.substr(1))};
}

}  // namespace

IncludeSearch::IncludeSearch(const SourcesRequest& request, const std::string& main)
    : IncludeSearch(request.inputs, main, false) {}

IncludeSearch::IncludeSearch(const StepRequest& request, const std::string& main)
    : IncludeSearch(request.inputs, main, true) {}

IncludeSearch::IncludeSearch(const std::vector<InputFile>& inputs, const std::string& main,
                             bool is_staged)
    : is_staged_(is_staged) {
    for (const InputFile& input : inputs) {
        inputs_.emplace(input.name, input);
    }

    if (!inputs_.contains(main)) {
        throw Error("INPUT_MISSING", fmt::format("there is no input '{}'", main));
    }

    const InputFile& input = inputs_.at(main);
    main_ = {.seen_as = main,
             .name = main,
             .location = input.location,
             .is_among_sources = input.source && input.location && !is_staged};
}

std::optional<ModelFile> IncludeSearch::find(const ModelFile& from, const std::string& reference) {
    const Path from_main = plain_form(reference);
    if (reference.starts_with('/') || reference.starts_with("~/")) {
        return find_as(from_main,
                       is_staged_ ? std::vector<Path>() : locations_from_root(reference));
    }

    const Path from_holder = plain_form(from.seen_as.parent_path() / reference);
    std::vector<Path> beside_main = locations_beside(main_, reference);
    const std::vector<Path> beside_holder = locations_beside(from, reference);

    // A file that `files` puts beside the main one may come from another folder.
    if (from_holder == from_main) {
        beside_main.insert(beside_main.end(), beside_holder.begin(), beside_holder.end());
        return find_as(from_main, beside_main);
    }

    std::optional<ModelFile> file = find_as(from_main, beside_main);
    return file ? file : find_as(from_holder, beside_holder);
}

FoundSources IncludeSearch::found() const {
    FoundSources found{.absent = {absent_.begin(), absent_.end()}};
    for (const auto& [name, location] : settled_) {
        if (location) {
            found.sources.push_back({.name = name, .location = *location});
        }
    }
    return found;
}

std::optional<ModelFile> IncludeSearch::find_as(const Path& seen_as,
                                                const std::vector<Path>& locations) {
    if (std::optional<ModelFile> input = find_input(seen_as)) {
        return input;
    }

    const std::string name = staged_name_of(seen_as);
    for (const Path& location : locations) {
        if (is_present(location)) {
            settle(name, location);
            return ModelFile{
                .seen_as = seen_as, .name = name, .location = location, .is_among_sources = true};
        }
    }
    settle(name, std::nullopt);
    return std::nullopt;
}

/// The input of that name, or a file inside an input that is a directory.
std::optional<ModelFile> IncludeSearch::find_input(const Path& seen_as) {
    const std::string name = staged_name_of(seen_as);

    for (Path outer = name; !outer.empty(); outer = outer.parent_path()) {
        const auto entry = inputs_.find(outer.string());
        if (entry == inputs_.end()) {
            continue;
        }

        const InputFile& input = entry->second;
        ModelFile file{.seen_as = seen_as, .name = name};
        if (!input.location) {
            return file;
        }

        file.location = input.location->string() + name.substr(outer.size());
        file.is_among_sources = input.source && !is_staged_;
        if (status_of(*file.location).is_file()) {
            return file;
        }
    }
    return std::nullopt;
}

bool IncludeSearch::is_present(const Path& location) {
    const FileStatus status = status_of(location);
    if (!status.exists()) {
        absent_.insert(location);
    }
    return status.is_file();
}

void IncludeSearch::settle(const std::string& name, const std::optional<Path>& location) {
    const std::optional<Path>& earlier = settled_.emplace(name, location).first->second;
    if (earlier == location ||
        (earlier && location && boost::filesystem::equivalent(*earlier, *location))) {
        return;
    }

    const auto shown = [](const std::optional<Path>& path) {
        return path ? valid_utf8(path->string()) : "no file";
    };
    throw Error("INVALID_SOURCE",
                fmt::format("'{}' means {} in one place of the model and {} in another",
                            valid_utf8(name), shown(earlier), shown(location)),
                "give each folder of included files as a whole, under `files`");
}

}  // namespace tenon
