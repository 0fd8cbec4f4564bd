#include "formats.hpp"

#include "inp_writer.hpp"
#include "measure.hpp"
#include "tenon/sdk/adaptor/formats/byte_reader.hpp"
#include "tenon/sdk/adaptor/formats/format_checks.hpp"
#include "tenon/sdk/adaptor/vtu_writer.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::gmsh {
namespace {

constexpr const char* su2_file = "mesh.su2";

std::string mesh_as_vtu(const GroupedMesh& mesh, const json::object& /*fields*/) {
    std::vector<double> tags(mesh.blocks.size());
    for (const auto& [name, group] : mesh.groups) {
        for (const std::size_t block : group.blocks) {
            tags[block] = static_cast<double>(group.tag);
        }
    }

    Mesh body{.points = mesh.points};
    MeshField groups{.name = "group"};
    MeshField quality{.name = "quality"};

    for (std::size_t index = 0; index < mesh.blocks.size(); ++index) {
        const ElementBlock& block = mesh.blocks[index];
        if (block.dimension() != mesh.dimension) {
            continue;
        }

        body.blocks.push_back(block);
        for (const ElementMeasure& measure : measure_block(mesh, block)) {
            groups.numbers.push_back(tags[index]);
            quality.numbers.push_back(measure.quality);
        }
    }
    return vtu_bytes(body, {}, {groups, quality});
}

/// SU2 has no closing mark, but announces the length of each of its lists.
void require_whole_su2(std::string_view bytes) {
    ByteReader in(bytes);
    const auto skip_list = [&] {
        in.word();
        for (std::size_t lines = in.count() + 1; lines > 0; --lines) {
            in.line();
        }
    };

    in.line();
    skip_list();  // The elements.
    skip_list();  // The points.
    if (in.is_at_end()) {
        return;
    }

    in.word();
    const std::size_t markers = in.count();
    in.line();
    for (std::size_t marker = 0; marker < markers; ++marker) {
        in.line();
        skip_list();
    }
}

}  // namespace

const Format& format_of(const json::object& fields) {
    static const std::map<std::string_view, Format> formats = {
        {"msh", {.file = msh_file}},
        {"inp", {.file = "mesh.inp", .write = inp_text, .closing = inp_closing_line}},
        {"vtu", {.file = "mesh.vtu", .write = mesh_as_vtu}},
        {"msh2", {.file = "mesh-2.2.msh", .is_saved_by_gmsh = true, .closing = "$End"}},
        {"unv", {.file = "mesh.unv", .is_saved_by_gmsh = true, .closing = "-1"}},
        {"bdf", {.file = "mesh.bdf", .is_saved_by_gmsh = true, .closing = "ENDDATA"}},
        {"medit", {.file = "mesh.mesh", .is_saved_by_gmsh = true, .closing = "End"}},
        {"stl", {.file = "mesh.stl", .is_saved_by_gmsh = true}},
        {"su2", {.file = su2_file, .is_saved_by_gmsh = true}},
    };
    return formats.at(fields.at("format").as_string());
}

void require_whole_mesh(const Format& format, std::string_view bytes) {
    if (format.file == su2_file) {
        require_whole_su2(bytes);
    }

    const std::string_view text = trimmed(bytes);
    const std::string_view last_line = trimmed(text.substr(text.rfind('\n') + 1));
    if (!bytes.ends_with('\n') || !last_line.starts_with(format.closing)) {
        throw_damaged("it ends too early");
    }
}

}  // namespace tenon::gmsh
