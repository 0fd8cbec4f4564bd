#include "driver.hpp"
#include "embedded.hpp"
#include "formats.hpp"
#include "judge.hpp"
#include "rewrite.hpp"
#include "tenon/sdk/adaptor/linked_files.hpp"
#include "tenon/sdk/adaptor/script_fields.hpp"
#include "tenon/sdk/file.hpp"
#include "tenon/sdk/mapped_file.hpp"
#include "tenon/sdk/plugin.hpp"

namespace tenon::gmsh {
namespace {

constexpr const char* opening_file = "tenon-opening.geo";
constexpr const char* constants_file = "tenon-constants.geo";
constexpr const char* closing_file = "tenon-closing.geo";

std::string geometry_of(const json::object& fields) {
    return std::string(fields.at("geometry").as_string());
}

Plan plan(const PlanRequest& request) {
    const json::object& fields = request.parameters;
    if (!fields.at("elements").as_array().empty() && fields.at("format") != "inp") {
        refuse_parameter("/elements", "only the format inp has types of element",
                         "add `format: inp`");
    }

    // With more than one thread, equal inputs give different meshes.
    Plan result{
        .files = {{opening_file, opening_script(fields)}, {closing_file, closing_script(fields)}},
        .commands = {{.argv = {"gmsh", "-nopopup", "-nt", "1", opening_file, constants_file,
                               "./" + geometry_of(fields), closing_file, "-parse_and_exit"}}},
        .outputs = {{.name = "mesh", .path = format_of(fields).file, .kind = ContentKind::file}},
        .has_values = true};

    if (format_of(fields).file != msh_file) {
        result.outputs.push_back({.name = "msh", .path = msh_file, .kind = ContentKind::file});
    }
    add_declared_outputs(result, fields);
    return result;
}

/// The closing script comes too late to change a mesh that the geometry makes itself.
void refuse_what_comes_too_late(const json::object& fields, const Model& model) {
    if (model.marks_of(Mark::Kind::mesh_command).empty()) {
        return;
    }

    const auto refuse = [](const std::string& pointer) {
        refuse_parameter(pointer, "this has no effect, since the geometry has a Mesh command",
                         "remove that command: the route meshes the geometry");
    };
    if (fields.at("join").as_bool()) {
        refuse("/join");
    }
    for (const json::key_value_pair& group : fields.at("groups").as_object()) {
        if (group.value().as_object().contains("size")) {
            refuse("/groups" + pointer_step(group.key()) + "/size");
        }
    }
}

FoundSources sources(const SourcesRequest& request) {
    IncludeSearch search(request, geometry_of(request.parameters));
    const Model model = read_model(search, request.inputs);
    read_settings(request.parameters.at("parameters").as_object(), model);
    refuse_what_comes_too_late(request.parameters, model);

    FoundSources found = search.found();
    found.value_names = {"area",         "dimension",   "elements", "groups", "length",
                         "mean_quality", "min_quality", "nodes",    "volume"};
    return found;
}

void prepare(const StepRequest& request) {
    IncludeSearch search(request, geometry_of(request.parameters));
    const Model model = read_model(search, request.inputs);
    const Settings settings = read_settings(request.parameters.at("parameters").as_object(), model);

    rewrite_scripts(request, model, settings);
    write_new_file(request.directory / constants_file, constants_script(model, settings));
}

void execute(const StepRequest& request) {
    const Format& format = format_of(request.parameters);
    if (format.write == nullptr || !is_present(request.directory / msh_file)) {
        return;
    }

    const GroupedMesh mesh = read_msh(MappedFile(request.directory / msh_file).bytes());
    write_step_file(request.directory, format.file, format.write(mesh, request.parameters));
}

RouteDeclaration declaration() {
    return {.route = "tenon.gmsh/1",
            .provider = "gmsh",
            .summary = "Meshes a .geo script or a CAD file with Gmsh.",
            .application = ApplicationDeclaration{.name = "gmsh",
                                                  .programs = {"gmsh"},
                                                  .version_arguments = {"--version"},
                                                  .version_pattern = R"((\d+\.\d+\.\S+))",
                                                  .package = "gmsh"},
            .outputs = {{"mesh", "The mesh, in the format asked for."},
                        {"msh", "With any other format, the mesh as MSH 4.1 too."},
                        {"<name>", "Each file that `outputs` names."}},
            .values = {{"dimension", "That of the mesh: 1, 2 or 3."},
                       {"nodes", "The number of nodes."},
                       {"elements", "The number of elements of the mesh's dimension."},
                       {"volume", "Of the elements, in three dimensions."},
                       {"area", "Of the elements, in two dimensions."},
                       {"length", "Of the elements, in one dimension."},
                       {"min_quality", "The worst element's mean ratio: 1 is ideal and 0 is flat."},
                       {"mean_quality", "The mean ratio, averaged over the elements."},
                       {"groups", "A group's name -> its dimension, nodes, elements and size."}},
            .example = embedded::example};
}

Adaptor adaptor() {
    return {.declaration = declaration(),
            .schema = std::string(embedded::schema_json),
            .plan = plan,
            .sources = sources,
            .prepare = prepare,
            .execute = execute,
            .diagnose = diagnose,
            .check = check,
            .retained_inputs = digest_retained_inputs};
}

}  // namespace
}  // namespace tenon::gmsh

TENON_PLUGIN("gmsh", "1.0", tenon::gmsh::adaptor())
