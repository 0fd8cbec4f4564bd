#pragma once

#include <string>
#include <string_view>
#include <vector>

// The paths in the files that Blender imports.

namespace tenon::blender {

struct MeshReference {
    std::string path;        ///< Decoded, with forward slashes.
    std::size_t offset = 0;  ///< Where the file spells it.
    std::size_t length = 0;
};

using MeshReferences = std::vector<MeshReference>;

/// Its libraries of materials.
MeshReferences read_obj_references(std::string_view bytes);

MeshReferences read_mtl_references(std::string_view bytes);
MeshReferences read_gltf_references(std::string_view bytes);
MeshReferences read_collada_references(std::string_view bytes);
MeshReferences read_fbx_references(std::string_view bytes);

/// Throws DAMAGED_FILE unless the file is as long as it says.
std::string_view json_in_glb(std::string_view bytes);

}  // namespace tenon::blender
