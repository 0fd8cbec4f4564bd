// tenon.paraview/1: a pipeline from fields, a state or a script.

#include <set>

#include <fmt/format.h>

#include "check.hpp"
#include "data_files.hpp"
#include "embedded.hpp"
#include "tenon/sdk/adaptor/driver.hpp"
#include "tenon/sdk/adaptor/script_fields.hpp"
#include "tenon/sdk/adaptor/wrapped_command.hpp"
#include "tenon/sdk/plugin.hpp"

namespace tenon::paraview {
namespace {

/// These formats spread over several files.
bool needs_directory(const std::string& format) {
    static const std::set<std::string> formats = {"vtm",  "vtpc", "vtpd", "pvd", "pvtu", "pvtp",
                                                  "pvti", "pvtr", "pvts", "xmf", "case", "obj"};
    return formats.contains(format);
}

/// Gives each export and image its `path`, for the driver, and returns them as outputs.
std::vector<DeclaredOutput> place_outputs(json::object& fields) {
    std::vector<DeclaredOutput> outputs;

    for (json::key_value_pair& entry : fields.at("exports").as_object()) {
        json::object& data = entry.value().as_object();
        const std::string name = entry.key();
        const std::string format(data.at("format").as_string());

        const bool is_directory = data.at("all_times").as_bool() || needs_directory(format);
        const std::string file = is_directory ? name : fmt::format("{}.{}", name, format);
        outputs.push_back({.name = name, .path = "exports/" + file});
        data["path"] = outputs.back().path;
        data["is_directory"] = is_directory;
    }

    for (json::key_value_pair& entry : fields.at("images").as_object()) {
        json::object& image = entry.value().as_object();
        const std::string name = entry.key();
        if (fields.at("exports").as_object().contains(name)) {
            refuse_parameter("/images" + pointer_step(name),
                             fmt::format("an export is named '{}' already", name),
                             "choose another name");
        }

        const bool is_directory = image.at("all_times").as_bool();
        outputs.push_back(
            {.name = name, .path = "images/" + (is_directory ? name : name + ".png")});
        image["path"] = outputs.back().path;
    }
    return outputs;
}

bool has_own_pipeline(const json::object& fields) {
    return fields.contains("state") || fields.contains("script");
}

Plan plan(const PlanRequest& request) {
    json::object fields = request.parameters;
    const std::vector<DeclaredOutput> outputs = place_outputs(fields);
    if (json::value* entry = fields.if_contains("entry")) {
        *entry = step_path(entry->as_string(), "/entry");
    }

    Plan result = python_driver_plan(fields, embedded::driver);
    result.outputs.insert(result.outputs.end(), outputs.begin(), outputs.end());
    add_declared_outputs(result, fields);

    const Command command{
        .argv = {"pvbatch", "--disable-registry", "--no-mpi", python_driver_start}};
    const bool may_render = has_own_pipeline(fields) || !fields.at("images").as_object().empty();
    result.commands = {may_render ? with_virtual_display(command) : command};

    // The cache would be written to the step's own HOME, and never read.
    result.env["MESA_SHADER_CACHE_DISABLE"] = "true";
    return result;
}

/// Refuses the fields that would have no effect.
void require_used_fields(const json::object& fields) {
    if (!has_own_pipeline(fields) && !fields.contains("data") &&
        fields.at("filters").as_array().empty()) {
        refuse_parameter("", "there is nothing to work on", "give `data`, a `state` or a `script`");
    }
    if (!has_own_pipeline(fields) && !fields.at("parameters").as_object().empty()) {
        refuse_parameter("/parameters", "only a state or a script has parameters",
                         "set a filter's or a reader's `properties` instead");
    }
    for (const std::string field : {"reader", "entry"}) {
        if (fields.contains(field) && (!fields.contains("data") || fields.contains("state"))) {
            refuse_parameter('/' + field, fmt::format("`{}` needs `data`, and no `state`", field));
        }
    }
    if (fields.contains("entry") && fields.at("data").is_array()) {
        refuse_parameter("/entry", "`entry` needs one directory as `data`, not a list");
    }

    const std::set<std::string> of_any_view = {"view", "view_properties", "size", "transparent",
                                               "all_times"};
    for (const json::key_value_pair& image : fields.at("images").as_object()) {
        for (const json::key_value_pair& field : image.value().as_object()) {
            const std::string name = field.key();
            if (image.value().as_object().contains("view") && !of_any_view.contains(name)) {
                refuse_parameter(
                    "/images" + pointer_step(image.key()) + pointer_step(name),
                    fmt::format("`{}` cannot be given with `view`, which is shown as it is", name),
                    "leave out `view` to draw a new picture");
            }
        }
    }
}

FoundSources sources(const SourcesRequest& request) {
    require_used_fields(request.parameters);

    std::vector<std::string> names = {"time", "times", "points", "cells", "bounds", "ranges"};
    add_declared_value_names(names, request.parameters);

    FoundSources found = find_data_files(request);
    if (!request.parameters.contains("script")) {
        found.value_names = std::move(names);
    }
    return found;
}

RouteDeclaration declaration() {
    return {.route = "tenon.paraview/1",
            .provider = "paraview",
            .summary = "Reads, filters, measures, writes and draws data with ParaView.",
            .application = ApplicationDeclaration{.name = "pvbatch",
                                                  .programs = {"pvbatch"},
                                                  .version_arguments = {"--no-mpi", "--version"},
                                                  .version_pattern = R"(paraview version (\S+))",
                                                  .package = "python3-paraview"},
            .outputs = {{"<name>", "Each entry of `exports`, `images` and `outputs`."},
                        {driver_report_output, "The driver's report, which `verify` reads."}},
            .values = {{"points", "The number of points of the pipeline's last step."},
                       {"cells", "The number of cells of the last step."},
                       {"bounds", "The corners `min` and `max` of the box around the last step."},
                       {"ranges",
                        "Each array of the last step -> `min` and `max`; of a vector's length."},
                       {"time", "The time that was used."},
                       {"times", "The times that the data has."},
                       {"<name>", "Each entry of `values`, and each that the script sets."}},
            .example = embedded::example};
}

Adaptor adaptor() {
    return {.declaration = declaration(),
            .schema = with_script_fields(embedded::schema_json),
            .plan = plan,
            .sources = sources,
            .prepare = prepare_data_files,
            .diagnose = diagnose_paraview,
            .check = check_paraview,
            .retained_inputs = digest_retained_inputs};
}

}  // namespace
}  // namespace tenon::paraview

TENON_PLUGIN("paraview", "1.0", tenon::paraview::adaptor())
