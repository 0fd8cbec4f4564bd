// tenon.blender/1: builds or changes a scene, measures it and exports it.

#include <algorithm>

#include "blend_contents.hpp"
#include "blend_settling.hpp"
#include "blender.hpp"
#include "embedded.hpp"
#include "mesh_references.hpp"
#include "tenon/sdk/adaptor/driver.hpp"
#include "tenon/sdk/adaptor/formats/format_checks.hpp"
#include "tenon/sdk/adaptor/formats/geometry.hpp"
#include "tenon/sdk/adaptor/formats/native_file.hpp"
#include "tenon/sdk/mapped_file.hpp"
#include "tenon/sdk/publish.hpp"
#include "tenon/sdk/record.hpp"

namespace tenon::blender {
namespace {

const std::map<std::string, std::string> measured_values = {
    {"objects", "The names of the objects that have a surface, or that instance one."},
    {"vertices", "The number of vertices, with modifiers applied and each instance counted."},
    {"edges", "The number of edges."},
    {"faces", "The number of faces."},
    {"triangles", "The number of triangles that the faces make."},
    {"area", "The area of the faces, in Blender's units."},
    {"volume", "What the faces enclose, if they are closed and face outwards."},
    {"bounds", "The corners `min` and `max` of the box around the vertices."},
    {"size", "The extent of the vertices along x, y and z."},
    {"materials", "The names of the materials that the faces use."},
    {"cameras", "The names of the scene's cameras: an axis for a node that renders."},
    {"frames", "The numbers of the scene's frames: an axis for a node that renders."},
};

std::vector<std::string> formats_in(const json::object& fields) {
    return from_json<std::vector<std::string>>(fields.at("formats"));
}

void require_use_for_gltf_options(const json::object& fields) {
    const auto is_gltf = [](const std::string& format) {
        return format == "glb" || format == "gltf";
    };
    if (!fields.at("gltf_options").as_object().empty() &&
        std::ranges::none_of(formats_in(fields), is_gltf)) {
        refuse_parameter("/gltf_options", "`gltf_options` changes none of the `formats`",
                         "it is only for glb and gltf");
    }
}

Plan plan_export(const PlanRequest& request) {
    require_use_for_gltf_options(request.parameters);

    std::vector<DeclaredOutput> outputs;
    for (const std::string& format : formats_in(request.parameters)) {
        outputs.push_back({format, "tenon-output/scene." + format, ContentKind::file});
    }
    return blender_plan(request, embedded::export_py, outputs);
}

FoundSources export_sources(const SourcesRequest& request) {
    return blender_sources(request, measured_values);
}

/// Equal bytes spare the nodes that render the scene.
void settle_saved_scene(const StepRequest& request) {
    const Path location = request.directory / "tenon-output/scene.blend";
    if (is_present(location)) {
        const std::string directory = resolved_path(request.directory).string();
        publish_file(location, settled_blend(MappedFile(location).bytes(), directory),
                     {.replace = true, .durable = false});
    }
}

void require_gltf(std::string_view text) {
    const json::value tree = parse_json_or_damaged(text);
    if (!tree.is_object() || !tree.as_object().contains("asset")) {
        throw_damaged("it is not a glTF file");
    }
}

void require_export(const std::string& format, std::string_view bytes, const json::object& values) {
    if (format == "blend") {
        read_blend_contents(bytes);
    } else if (format == "stl") {
        require_count("triangle", read_stl(bytes).triangles, values.at("triangles"));
    } else {
        require_gltf(format == "glb" ? json_in_glb(bytes) : bytes);
    }
}

Verdict check_exports(const CheckRequest& request) {
    Verdict verdict = judge_blender_run(request);
    if (!has_passed(verdict)) {
        return verdict;
    }

    Check check{.name = "exports", .passed = true};
    for (const std::string& format : formats_in(request.parameters)) {
        const MappedFile file(request.output(format));
        check_reading(check, "scene." + format,
                      [&] { require_export(format, file.bytes(), verdict.values); });
    }
    verdict.checks.push_back(std::move(check));
    return verdict;
}

}  // namespace

Adaptor export_adaptor() {
    Adaptor adaptor = shared_adaptor(embedded::schema_json);
    adaptor.plan = plan_export;
    adaptor.sources = export_sources;
    adaptor.execute = settle_saved_scene;
    adaptor.check = check_exports;

    RouteDeclaration& declaration = adaptor.declaration;
    declaration.route = "tenon.blender/1";
    declaration.summary = "Builds or changes a Blender scene, measures it and exports it.";
    declaration.example = embedded::example;
    declaration.values.insert(measured_values.begin(), measured_values.end());
    declaration.outputs.insert(
        {{"blend", "The scene with its textures and libraries inside, if `formats` lists it."},
         {"glb", "The scene as binary glTF, if `formats` lists it."},
         {"gltf", "The scene as glTF in one text file, if `formats` lists it."},
         {"stl", "The measured triangles as binary STL, if `formats` lists it."}});
    return adaptor;
}

}  // namespace tenon::blender
