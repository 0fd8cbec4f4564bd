#include "mesh_files.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "links.hpp"
#include "mesh_references.hpp"
#include "tenon/sdk/adaptor/formats/source_checks.hpp"
#include "tenon/sdk/adaptor/linked_files.hpp"
#include "tenon/sdk/adaptor/words.hpp"
#include "tenon/sdk/file.hpp"
#include "tenon/sdk/parsed_files.hpp"
#include "tenon/sdk/percent_encoding.hpp"
#include "tenon/sdk/plugin.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::blender {
namespace {

enum class Spelling { plain, percent, binary };

struct MeshFormat {
    MeshReferences (*read)(std::string_view);
    Spelling spelling = Spelling::binary;  ///< A path in a binary file cannot be changed.
};

/// A file's staged name -> its references, in order, each with the path to write in its place.
using Respellings = std::map<std::string, MeshReferences>;

MeshReferences read_no_references(std::string_view /*bytes*/) {
    return {};
}

MeshReferences require_all_triangles(std::string_view bytes) {
    require_uncut_stl(bytes);
    return {};
}

const MeshFormat material_format = {read_mtl_references, Spelling::plain};

const std::map<std::string, MeshFormat> mesh_formats = {
    {".dae", {read_collada_references, Spelling::percent}},
    {".fbx", {read_fbx_references}},
    {".glb", {read_gltf_references}},
    {".gltf", {read_gltf_references, Spelling::percent}},
    {".obj", {read_obj_references, Spelling::plain}},
    {".ply", {read_no_references}},
    {".stl", {require_all_triangles}},
    {".svg", {read_no_references}},
};

/// Follows the references of one entry of `imports`.
class MeshSearch {
public:
    template <class Request>
    MeshSearch(const Request& request, std::size_t index)
        : fields_(request.parameters),
          pointer_(fmt::format("/imports/{}/file", index)),
          search_(request, std::string(fields_.at("imports").at(index).at("file").as_string())) {}

    Respellings examine() {
        const ModelFile& mesh = search_.main();
        if (!mesh.location) {
            return {};
        }

        const std::string extension = lower_extension(mesh.name);
        const auto format = mesh_formats.find(extension);
        if (format == mesh_formats.end()) {
            refuse_parameter(
                pointer_, fmt::format("{} is of no format that is imported", mesh.name),
                "give STL, OBJ, PLY, glTF, FBX, Collada or SVG; a .blend is a `scene`");
        }

        if (extension == ".obj") {
            follow_materials(mesh, format->second);
        } else {
            follow(mesh, format->second);
        }
        return respellings_;
    }

    void add_sources_to(FoundSources& all) const {
        add_found_sources(all, search_.found(), pointer_);
    }

    /// The staged names of the files that were found.
    const std::set<std::string>& linked() const { return linked_; }

private:
    struct Followed {
        std::vector<ModelFile> files;
        std::vector<std::string> missing;
    };

    std::shared_ptr<const MeshReferences> read(const ModelFile& file, const MeshFormat& format) {
        static ParsedFiles<MeshReferences> remembered;
        try {
            return remembered.get(*file.location, format.read);
        } catch (const Error& error) {
            refuse_parameter(pointer_, fmt::format("{} cannot be read: {}", file.seen_as.string(),
                                                   error.fault().message));
        }
    }

    Followed follow(const ModelFile& holder, const MeshFormat& format) {
        Followed followed;
        MeshReferences respelt;
        linked_.insert(holder.name);

        const std::shared_ptr<const MeshReferences> references = read(holder, format);
        for (MeshReference reference : *references) {
            std::optional<ModelFile> file = find_beside(search_, holder, reference.path);
            if (!file) {
                followed.missing.push_back(reference.path);
                continue;
            }

            const std::string path = staged_path(holder, *file).string();
            reference.path = format.spelling == Spelling::percent ? percent_encoded(path) : path;
            respelt.push_back(std::move(reference));
            linked_.insert(file->name);
            followed.files.push_back(std::move(*file));
        }

        if (format.spelling != Spelling::binary) {
            respellings_[holder.name] = std::move(respelt);
        }
        return followed;
    }

    void follow_materials(const ModelFile& mesh, const MeshFormat& format) {
        Followed libraries = follow(mesh, format);

        // Blender also reads the library that is named like the mesh.
        const Path namesake = Path(mesh.name).replace_extension(".mtl");
        if (std::optional<ModelFile> library = find_beside(search_, mesh, namesake)) {
            libraries.files.push_back(std::move(*library));
        } else {
            require_tolerated(libraries.missing);
        }

        for (const ModelFile& library : libraries.files) {
            if (library.location) {
                follow(library, material_format);
            }
        }
    }

    void require_tolerated(const std::vector<std::string>& missing) const {
        for (const std::string& path : missing) {
            const json::value name = json::string(Path(path).filename().string());
            if (std::ranges::count(fields_.at("may_be_missing").as_array(), name) == 0) {
                refuse_parameter(
                    pointer_,
                    fmt::format("{} refers to {}, which is missing", search_.main().name, path),
                    "put it there, give it in `files`, or list its name in `may_be_missing`");
            }
        }
    }

    const json::object& fields_;
    std::string pointer_;
    IncludeSearch search_;
    Respellings respellings_;
    std::set<std::string> linked_;
};

void respell(const Path& step_directory, const std::string& name,
             const MeshReferences& references) {
    const std::string old = read_file(step_directory / name);

    std::string text;
    std::size_t copied = 0;
    for (const MeshReference& reference : references) {
        text.append(old, copied, reference.offset - copied);
        text += reference.path;
        copied = reference.offset + reference.length;
    }
    text.append(old, copied);

    // Blender would skip the line that starts with this mark, and so renumber the vertices.
    text.erase(0, text.size() - without_bom(text).size());

    if (text != old) {
        write_step_file(step_directory, name, text);
    }
}

}  // namespace

FoundSources find_mesh_sources(const SourcesRequest& request) {
    FoundSources found;
    for (std::size_t i = 0; i < request.parameters.at("imports").as_array().size(); ++i) {
        MeshSearch search(request, i);
        search.examine();
        search.add_sources_to(found);
    }
    return found;
}

std::set<std::string> prepare_meshes(const StepRequest& request) {
    Respellings all;
    std::set<std::string> linked;
    for (std::size_t i = 0; i < request.parameters.at("imports").as_array().size(); ++i) {
        MeshSearch search(request, i);
        all.merge(search.examine());
        linked.insert(search.linked().begin(), search.linked().end());
    }

    for (const auto& [name, references] : all) {
        respell(request.directory, name, references);
    }
    return linked;
}

}  // namespace tenon::blender
