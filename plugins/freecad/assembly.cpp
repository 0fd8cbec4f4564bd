// tenon.freecad.assembly/1: parts at placements.

#include <algorithm>

#include <fmt/format.h>

#include "embedded.hpp"
#include "freecad.hpp"
#include "model_files.hpp"
#include "tenon/sdk/adaptor/driver.hpp"
#include "tenon/sdk/adaptor/formats/format_checks.hpp"
#include "tenon/sdk/adaptor/linked_files.hpp"
#include "tenon/sdk/table.hpp"

namespace tenon::freecad {
namespace {

constexpr const char* parts_list_file = "parts.csv";

std::vector<ModelFields> parts_of(const json::object& fields) {
    std::vector<ModelFields> parts;
    for (const json::value& part : fields.at("parts").as_array()) {
        parts.push_back({part.as_object(), fmt::format("/parts/{}", parts.size())});
    }
    return parts;
}

void require_sound_placements(const std::vector<ModelFields>& parts) {
    std::vector<std::string> earlier;
    for (const ModelFields& part : parts) {
        if (const json::value* given = part.fields.if_contains("relative_to")) {
            const std::string base(given->as_string());
            if (std::ranges::count(earlier, base) == 0) {
                refuse_parameter(part.pointer + "/relative_to",
                                 fmt::format("no part before this one is named '{}'", base),
                                 near_miss_hint(base, earlier));
            }
        }

        const std::string name(part.fields.at("name").as_string());
        if (std::ranges::count(earlier, name) > 0) {
            refuse_parameter(part.pointer + "/name", fmt::format("two parts are named '{}'", name));
        }
        earlier.push_back(name);
    }
}

Plan plan_assembly(const PlanRequest& request) {
    Plan plan = freecad_plan(request.parameters, embedded::assembly_py, "assembly");
    plan.outputs.push_back({.name = "parts", .path = parts_list_file, .kind = ContentKind::file});
    return plan;
}

std::vector<std::string> assembly_value_names(const json::object& fields) {
    const auto has_density = [](const ModelFields& part) {
        return part.fields.contains("density");
    };
    const bool has_mass =
        fields.contains("density") || std::ranges::all_of(parts_of(fields), has_density);

    std::vector<std::string> names = measured_value_names(fields, has_mass);
    names.insert(names.end(), {"parts", "interference", "interferences"});
    if (fields.at("clearance").as_bool()) {
        names.emplace_back("clearance");
    }
    return names;
}

FoundSources assembly_sources(const SourcesRequest& request) {
    FoundSources found = find_model_sources(request, parts_of(request.parameters));
    found.value_names = assembly_value_names(request.parameters);
    require_sound_placements(parts_of(request.parameters));
    return found;
}

void prepare_assembly(const StepRequest& request) {
    prepare_models(request, parts_of(request.parameters));
}

std::string parts_list_text(const json::object& values) {
    return csv_text({"part", "quantity", "file", "volume", "mass", "instances"},
                    values.at("parts").as_array());
}

void write_parts_list(const StepRequest& request) {
    const DriverReport report = read_driver_report(request.directory / driver_report_file);
    if (report.error.empty()) {
        write_step_file(request.directory, parts_list_file, parts_list_text(report.values));
    }
}

Verdict check_assembly(const CheckRequest& request) {
    Verdict verdict = check_shapes(request);
    if (!has_passed(verdict)) {
        return verdict;
    }

    const bool agrees = read_file(request.output("parts")) == parts_list_text(verdict.values);
    verdict.checks.push_back(
        {.name = "parts",
         .passed = agrees,
         .message = agrees ? "" : "the parts list differs from what FreeCAD reported"});
    return verdict;
}

RouteDeclaration assembly_declaration() {
    RouteDeclaration declaration = shared_declaration();
    declaration.route = "tenon.freecad.assembly/1";
    declaration.summary = "Places parts in FreeCAD, lists them, and finds where they collide.";
    declaration.outputs["parts"] = "The parts list as CSV, with a row for each distinct design.";
    declaration.values["parts"] = "The rows of the parts list.";
    declaration.values["interference"] = "The sum of the volumes that two parts share.";
    declaration.values["interferences"] =
        "Each pair that collides: `first`, `second` and `volume`.";
    declaration.values["clearance"] = "With `clearance`: the least distance between two parts.";
    declaration.example = embedded::assembly_example;
    return declaration;
}

}  // namespace

Adaptor assembly_adaptor() {
    return {
        .declaration = assembly_declaration(),
        .schema = with_freecad_fields(embedded::assembly_schema_json, "/properties/parts/items"),
        .plan = plan_assembly,
        .sources = assembly_sources,
        .prepare = prepare_assembly,
        .execute = write_parts_list,
        .diagnose = diagnose_freecad,
        .check = check_assembly,
        .retained_inputs = digest_retained_inputs};
}

}  // namespace tenon::freecad
