// tenon.freecad/1: one model or script.

#include "embedded.hpp"
#include "freecad.hpp"
#include "model_files.hpp"
#include "tenon/sdk/adaptor/script_fields.hpp"

namespace tenon::freecad {
namespace {

Plan plan_part(const PlanRequest& request) {
    Plan plan = freecad_plan(request.parameters, embedded::part_py, "part");
    add_declared_outputs(plan, request.parameters);
    return plan;
}

std::vector<std::string> part_value_names(const json::object& fields) {
    std::vector<std::string> names = measured_value_names(fields, fields.contains("density"));
    names.emplace_back("objects");
    add_declared_value_names(names, fields);
    return names;
}

FoundSources part_sources(const SourcesRequest& request) {
    std::vector<std::string> names = part_value_names(request.parameters);

    FoundSources found = find_model_sources(request, {{.fields = request.parameters}});
    if (!request.parameters.contains("script")) {
        found.value_names = std::move(names);
    }
    return found;
}

void prepare_part(const StepRequest& request) {
    prepare_models(request, {{.fields = request.parameters}});
}

RouteDeclaration part_declaration() {
    RouteDeclaration declaration = shared_declaration();
    declaration.route = "tenon.freecad/1";
    declaration.summary = "Builds, measures and exports a FreeCAD model or script.";
    declaration.outputs["<name>"] = "Each file that `outputs` names.";
    declaration.values["objects"] = "The names of the shapes that were measured and exported.";
    declaration.values["<name>"] = "Each entry of `values`, and each that the script sets.";
    declaration.example = embedded::example;
    return declaration;
}

}  // namespace

Adaptor part_adaptor() {
    return {.declaration = part_declaration(),
            .schema = with_script_fields(with_freecad_fields(embedded::schema_json, "")),
            .plan = plan_part,
            .sources = part_sources,
            .prepare = prepare_part,
            .diagnose = diagnose_freecad,
            .check = check_shapes,
            .retained_inputs = digest_retained_inputs};
}

}  // namespace tenon::freecad
