#include "scene_files.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "blend_contents.hpp"
#include "links.hpp"
#include "scene_names.hpp"
#include "tenon/sdk/adaptor/file_walk.hpp"
#include "tenon/sdk/adaptor/linked_files.hpp"
#include "tenon/sdk/parsed_files.hpp"
#include "tenon/sdk/plugin.hpp"
#include "tenon/sdk/text.hpp"
#include "used_files.hpp"

namespace tenon::blender {
namespace {

/// Where a .blend file is -> an offset in it -> the path to write there.
using Redirections = std::map<Path, std::map<std::uint64_t, std::string>>;

struct LinkedScene {
    Redirections redirections;
    FoundSources caches;          ///< The folders of baked simulations.
    std::set<std::string> names;  ///< Of what it links, as `require_used_files` takes them.
};

std::shared_ptr<const BlendContents> read_blend(const ModelFile& file) {
    static ParsedFiles<BlendContents> remembered;
    try {
        return remembered.get(*file.location, read_blend_contents);
    } catch (const Error& error) {
        refuse_parameter("/scene", fmt::format("{} cannot be read as a .blend file: {}",
                                               file.seen_as.string(), error.fault().message));
    }
}

/// "smoke_0012.png" and 1 give "smoke_0013.png". Empty if there is no such name.
std::string neighbour_in_sequence(const std::string& name, int step) {
    constexpr std::string_view digits = "0123456789";
    constexpr std::size_t most_digits = 9;

    const std::size_t end = Path(name).stem().string().find_last_of(digits) + 1;
    const std::size_t start = name.substr(0, end).find_last_not_of(digits) + 1;
    if (start == end || end - start > most_digits) {
        return {};
    }

    const int number = std::stoi(name.substr(start, end - start)) + step;
    if (number < 0) {
        return {};
    }
    return fmt::format("{}{:0{}}{}", name.substr(0, start), number, end - start, name.substr(end));
}

void find_sequence(IncludeSearch& search, const ModelFile& holder, const Link& link) {
    for (const int step : {-1, 1}) {
        std::string name = neighbour_in_sequence(link.leaf, step);
        while (!name.empty()) {
            const std::optional<ModelFile> file = find_beside(search, holder, link.folder / name);
            name = file && file->location ? neighbour_in_sequence(name, step) : "";
        }
    }
}

/// One of the link's files, if any is there. The search notes them all.
std::optional<ModelFile> find_linked_files(IncludeSearch& search, const ModelFile& holder,
                                           const Link& link) {
    std::optional<ModelFile> last;
    for (const std::string& name : link.files) {
        const Path path = link.folder / name;
        if (find_invalid_utf8(path.string()) != std::string_view::npos) {
            continue;
        }
        if (std::optional<ModelFile> file = find_beside(search, holder, path)) {
            last = std::move(file);
        }
    }

    if (last && link.kind == LinkKind::sequence) {
        find_sequence(search, holder, link);
    }
    return last;
}

/// `name` is the folder's in the step's directory, and `own_name` beside the user's file.
void find_cache(const ModelFile& holder, const std::string& name, const std::string& own_name,
                LinkedScene& scene) {
    const std::string staged = (Path(holder.name).parent_path() / name).string();
    scene.names.insert(staged);
    if (!holder.is_among_sources || !is_inner_path(name)) {
        return;
    }

    const Path location = holder.location->parent_path() / own_name;
    if (status_of(location).is_directory()) {
        scene.caches.sources.push_back({staged, location});
    } else if (!is_present(location)) {
        scene.caches.absent.push_back(location);
    }
}

void find_caches(const ModelFile& holder, const BlendContents& contents, LinkedScene& scene) {
    if (contents.has_disk_cache) {
        find_cache(holder, "blendcache_" + Path(holder.name).stem().string(),
                   "blendcache_" + holder.location->stem().string(), scene);
    }
    for (const Link& link : contents.links) {
        if (link.kind == LinkKind::folder) {
            const std::string name = Path(link.folder).remove_trailing_separator().string();
            find_cache(holder, name, name, scene);
        }
    }
}

void note_redirection(const ModelFile& holder, const Link& link, const ModelFile& target,
                      Redirections& redirections) {
    const Path reached = Path("/step") / Path(holder.name).parent_path() / link.folder;
    const Path wanted = Path("/step") / target.name;
    const bool is_reached =
        link.folder.is_relative() && (reached / wanted.filename()).lexically_normal() == wanted;
    if (is_reached) {
        return;
    }

    const Path folder = staged_path(holder, target).parent_path();
    const std::string path = "//" + (folder.empty() ? "" : folder.string() + '/') + link.leaf;
    if (path.size() >= link.capacity) {
        refuse_parameter("/scene", fmt::format("the path of {} is too long for {} to hold",
                                               target.seen_as.string(), holder.seen_as.string()));
    }
    redirections[*holder.location][link.offset] = path + '\0';
}

LinkedScene examine_scene(IncludeSearch& search, const json::object& fields) {
    LinkedScene scene;
    std::set<std::string> blocks;

    FileWalk walk(search.main());
    while (const std::optional<ModelFile> file = walk.next()) {
        const std::shared_ptr<const BlendContents> contents = read_blend(*file);
        blocks.insert(contents->names.begin(), contents->names.end());
        find_caches(*file, *contents, scene);

        for (const Link& link : contents->links) {
            const std::optional<ModelFile> target = find_linked_files(search, *file, link);
            if (!target) {
                continue;
            }

            const bool is_series = link.kind == LinkKind::sequence || link.files.size() > 1;
            scene.names.insert(is_series ? series_start(target->name) : target->name);

            note_redirection(*file, link, *target, scene.redirections);
            if (link.kind == LinkKind::library) {
                walk.add(*target);
            }
        }
    }

    if (walk.is_complete()) {
        require_known_names(fields, blocks);
    }
    return scene;
}

}  // namespace

FoundSources find_scene_sources(const SourcesRequest& request) {
    const json::value* main = request.parameters.if_contains("scene");
    if (main == nullptr) {
        return {};
    }

    IncludeSearch search(request, std::string(main->as_string()));
    const FoundSources caches = examine_scene(search, request.parameters).caches;

    FoundSources found = search.found();
    found.absent.insert(found.absent.end(), caches.absent.begin(), caches.absent.end());
    for (const FoundSource& cache : caches.sources) {
        const bool is_staged =
            std::ranges::count(request.inputs, cache.name, &InputFile::name) > 0 ||
            std::ranges::count(found.sources, cache.name, &FoundSource::name) > 0;
        if (!is_staged) {
            found.sources.push_back(cache);
        }
    }
    return found;
}

std::set<std::string> prepare_scene(const StepRequest& request) {
    const json::value* main = request.parameters.if_contains("scene");
    if (main == nullptr) {
        return {};
    }

    IncludeSearch search(request, std::string(main->as_string()));
    const LinkedScene scene = examine_scene(search, request.parameters);

    // A library that is used in place keeps its paths, which still lead to the user's own files.
    for (const auto& [location, changes] : scene.redirections) {
        if (is_private_copy(request.directory, location)) {
            overwrite_blend(location, changes);
        }
    }
    return scene.names;
}

}  // namespace tenon::blender
