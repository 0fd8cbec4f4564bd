// tenon.godot/1: runs a scene or a script in Godot 3.

#include "embedded.hpp"
#include "exact_numbers.hpp"
#include "log.hpp"
#include "project.hpp"
#include "tenon/sdk/adaptor/driver.hpp"
#include "tenon/sdk/adaptor/formats/format_checks.hpp"
#include "tenon/sdk/adaptor/script_fields.hpp"
#include "tenon/sdk/file.hpp"
#include "tenon/sdk/plugin.hpp"

namespace tenon::godot {
namespace {

constexpr const char* program = "godot3-server";
constexpr const char* pack_file = "tenon-output/game.pck";

Command export_command(std::string preset, std::string file) {
    return {.argv = {program, "--path", ".", "--export-pack", std::move(preset), std::move(file)}};
}

Plan plan(const PlanRequest& request) {
    const json::object& fields = request.parameters;
    json::value exact = fields;
    encode_numbers(exact);

    Plan result = driver_plan(exact.as_object(), embedded::driver);
    add_driver_files(result, {{".gdignore", ""}});

    // Godot reports the locale C as an error. LC_ALL still decides everything else.
    result.env["LANG"] = "en_US.UTF-8";

    if (const json::value* preset = fields.if_contains("pack")) {
        result.commands.push_back(export_command(std::string(preset->as_string()), pack_file));
        result.outputs.push_back({"pack", pack_file, ContentKind::file});
    } else if (fields.at("import").as_bool()) {
        result.commands.push_back(export_command("tenon-import", "tenon-driver/import.pck"));
    }
    if (imports_first(fields)) {
        result.commands.push_back(mark_end_of_import());
    }
    result.commands.push_back(
        {.argv = {program, "--path", ".", "--fixed-fps", compact_json(fields.at("fps")),
                  "res://tenon-driver/start.tscn"}});

    if (fields.at("save_scene").as_bool()) {
        result.outputs.push_back({"scene", "tenon-output/scene.tscn", ContentKind::file});
    }
    add_declared_outputs(result, fields);
    return result;
}

FoundSources sources(const SourcesRequest& request) {
    FoundSources found = find_project_sources(request);
    found.value_names = {"frames", "seconds", "nodes"};
    add_declared_value_names(*found.value_names, request.parameters);
    return found;
}

Diagnosis diagnose(const CheckRequest& request) {
    const std::string error = first_error(request);
    return error.empty() ? diagnose_driver(request) : Diagnosis{error};
}

/// The driver has noted the length of each of the route's own outputs.
Check check_lengths(const CheckRequest& request) {
    const json::object lengths = read_driver_report(request).details;

    Check result{.name = "lengths", .passed = true};
    for (const json::key_value_pair& output : lengths) {
        const std::uint64_t size = status_of(request.output(output.key())).identity.size;
        check_reading(result, output.key(), [&] { require_count("byte", size, output.value()); });
    }
    return result;
}

Verdict check(const CheckRequest& request) {
    if (std::string error = first_error(request); !error.empty()) {
        return {.checks = {{.name = "log", .message = std::move(error)}}};
    }

    Verdict verdict = with_format_checks(request, judge_driver_report(request));
    if (has_passed(verdict)) {
        verdict.checks.push_back(check_lengths(request));
    }
    for (json::key_value_pair& value : verdict.values) {
        decode_numbers(value.value());
    }
    return verdict;
}

RouteDeclaration declaration() {
    return {.route = "tenon.godot/1",
            .provider = "godot",
            .summary = "Runs a Godot scene or script without a display, on a fixed clock.",
            .application = ApplicationDeclaration{.name = program,
                                                  .programs = {program},
                                                  .version_arguments = {"--version"},
                                                  .version_pattern = R"((\d+\.\d+(?:\.\d+)?)\.)",
                                                  .package = "godot3-server"},
            .outputs = {{"scene", "With `save_scene`: the scene at the end, as a .tscn file."},
                        {"pack", "With `pack`: the exported project, as a .pck file."},
                        {"<name>", "Each file that `outputs` names."},
                        {driver_report_output, "The driver's report, which `verify` reads."}},
            .values = {{"frames", "The number of frames that ran."},
                       {"seconds", "The game's time: `frames` over `fps`."},
                       {"nodes", "The number of nodes in the scene at the end."},
                       {"<name>", "Each entry of `values`."}},
            .example = embedded::example};
}

Adaptor adaptor() {
    return {.declaration = declaration(),
            .schema = with_script_fields(embedded::schema_json),
            .plan = plan,
            .sources = sources,
            .prepare = prepare_project,
            .diagnose = diagnose,
            .check = check,
            .retained_inputs = digest_retained_inputs};
}

}  // namespace
}  // namespace tenon::godot

TENON_PLUGIN("godot", "1.0", tenon::godot::adaptor())
