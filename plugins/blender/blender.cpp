#include "blender.hpp"

#include "embedded.hpp"
#include "mesh_files.hpp"
#include "scene_files.hpp"
#include "tenon/sdk/adaptor/driver.hpp"
#include "tenon/sdk/adaptor/formats/format_checks.hpp"
#include "tenon/sdk/adaptor/formats/native_file.hpp"
#include "tenon/sdk/adaptor/linked_files.hpp"
#include "tenon/sdk/adaptor/python_imports.hpp"
#include "tenon/sdk/adaptor/script_fields.hpp"
#include "tenon/sdk/adaptor/wrapped_command.hpp"
#include "tenon/sdk/file.hpp"
#include "tenon/sdk/text.hpp"
#include "used_files.hpp"

namespace tenon::blender {
namespace {

std::string with_blender_fields(std::string_view schema) {
    const json::value shared = parse_json(embedded::common_fields_json);

    json::value tree = parse_json(schema);
    json::object& properties = tree.at("properties").as_object();
    properties.insert(shared.as_object().begin(), shared.as_object().end());
    return with_script_fields(compact_json(tree));
}

void prepare_files(const StepRequest& request) {
    std::set<std::string> linked = prepare_scene(request);
    linked.merge(prepare_meshes(request));
    require_used_files(request.parameters, std::move(linked));
}

/// The OBJ importer leaves out a face that it cannot read, and only says so.
Check check_imports(const CheckRequest& request) {
    Check check{.name = "imports", .passed = true};
    for_each_line(request.stderr_log, [&](std::string_view line) {
        if (check.passed && line.starts_with("Invalid ") && line.ends_with("ignoring face")) {
            check.passed = false;
            check.message = "an OBJ file is damaged: " + valid_utf8(line);
        }
    });
    return check;
}

}  // namespace

Adaptor shared_adaptor(std::string_view own_schema) {
    const ApplicationDeclaration application{.name = "blender",
                                             .programs = {"blender"},
                                             .version_arguments = {"--version"},
                                             .version_pattern = R"(Blender (\d[\d.]*))",
                                             .package = "blender"};

    return {.declaration =
                {.provider = "blender",
                 .application = application,
                 .outputs = {{"<name>", "Each file that `outputs` names."},
                             {driver_report_output, "The driver's report, which `verify` reads."}},
                 .values = {{"<name>", "Each entry of `values`, and each that the script sets."}}},
            .schema = with_blender_fields(own_schema),
            .prepare = prepare_files,
            .diagnose = diagnose_driver,
            .retained_inputs = digest_retained_inputs};
}

Plan blender_plan(const PlanRequest& request, std::string_view main,
                  const std::vector<DeclaredOutput>& own_outputs) {
    const json::object& fields = request.parameters;
    if (!fields.contains("scene") && !fields.contains("script") &&
        fields.at("imports").as_array().empty()) {
        refuse_parameter("", "there is nothing to work on", "give `scene`, `script` or `imports`");
    }
    if (!fields.contains("script") && !fields.at("parameters").as_object().empty()) {
        refuse_parameter("/parameters", "there is no script to take these parameters",
                         "set a value in the scene with `properties`");
    }

    Plan plan = python_driver_plan(fields, embedded::driver);
    add_driver_files(plan, {{"tenon_main.py", std::string(main)}});

    // Without --python-exit-code, Blender exits with 0 after an exception. The second option lets
    // PYTHONHASHSEED through.
    const std::string threads = std::to_string(request.cpus);
    plan.commands = {
        with_own_python({.argv = {"blender", "--background", "--factory-startup", "-noaudio",
                                  "--threads", threads, "--python-exit-code", "1",
                                  "--python-use-system-env", "--python", python_driver_start}})};
    plan.env["LP_NUM_THREADS"] = threads;

    plan.outputs.insert(plan.outputs.end(), own_outputs.begin(), own_outputs.end());
    add_declared_outputs(plan, fields);
    return plan;
}

FoundSources blender_sources(const SourcesRequest& request,
                             const std::map<std::string, std::string>& own_values) {
    std::vector<std::string> value_names = declared_names(own_values);
    add_declared_value_names(value_names, request.parameters);

    FoundSources found = find_scene_sources(request);
    add_found_sources(found, find_mesh_sources(request), "/imports");
    add_found_sources(found, python_script_sources(request), "/script");

    if (!request.parameters.contains("script")) {
        found.value_names = std::move(value_names);
    }
    return found;
}

Verdict judge_blender_run(const CheckRequest& request) {
    Verdict verdict = judge_driver_report(request);
    verdict.checks.push_back(check_imports(request));
    return with_format_checks(request, std::move(verdict));
}

}  // namespace tenon::blender

TENON_PLUGIN("blender", "1.0", tenon::blender::export_adaptor(), tenon::blender::render_adaptor())
