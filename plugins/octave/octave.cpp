// tenon.octave/1: runs a user's script or function file in GNU Octave.

#include "data_text.hpp"
#include "embedded.hpp"
#include "model.hpp"
#include "tenon/sdk/adaptor/driver.hpp"
#include "tenon/sdk/adaptor/formats/format_checks.hpp"
#include "tenon/sdk/adaptor/linked_files.hpp"
#include "tenon/sdk/adaptor/workspace.hpp"
#include "tenon/sdk/file.hpp"
#include "tenon/sdk/plugin.hpp"

namespace tenon::octave {
namespace {

/// The driver's `exit`, `quit`, `pause` and `keyboard` are meant to hide Octave's own.
constexpr const char* start_driver =
    R"(warning("off", "Octave:shadowed-function"); addpath([pwd "/tenon-driver"]); tenon_run)";

Plan plan(const PlanRequest& request) {
    Plan result = workspace_plan(request.parameters, embedded::driver);
    result.commands = {{.argv = {"octave", "--no-window-system", "--no-init-file", "--no-history",
                                 "--quiet", "--eval", start_driver}}};
    return result;
}

std::string script_name(const json::object& fields) {
    return std::string(fields.at("script").as_string());
}

FoundSources sources(const SourcesRequest& request) {
    IncludeSearch search(request, script_name(request.parameters));
    read_model(search, request.inputs, request.parameters);
    return workspace_sources(search, request.parameters);
}

void prepare(const StepRequest& request) {
    IncludeSearch search(request, script_name(request.parameters));
    const Model model = read_model(search, request.inputs, request.parameters);

    for (const ModelFile& script : model.scripts) {
        const std::string text = read_file(script.location.value());
        const std::string edited =
            with_parameters_given(text, request.parameters.at("parameters").as_object());
        if (edited != text) {
            write_step_file(request.directory, script.name, edited);
        }
    }

    json::object fields = request.parameters;
    fields["globals"] = json::array(model.globals.begin(), model.globals.end());
    if (const std::optional<Signature>& function = model.function) {
        fields["arguments"] = json::array(function->arguments.begin(), function->arguments.end());
        fields["results"] = json::array(function->results.begin(), function->results.end());
    }
    write_step_file(request.directory, "tenon-driver/request.txt", data_text(fields));
}

Verdict check(const CheckRequest& request) {
    return with_format_checks(request, judge_driver_report(request));
}

RouteDeclaration declaration() {
    return {.route = "tenon.octave/1",
            .provider = "octave",
            .summary = "Runs a GNU Octave script, with parameters and results as variables.",
            .application = ApplicationDeclaration{.name = "octave",
                                                  .programs = {"octave-cli", "octave"},
                                                  .version_arguments = {"--version"},
                                                  .version_pattern = R"(version (\S+))",
                                                  .package = "octave"},
            .outputs = {{"<name>", "Each figure that `plots` names, and each file of `outputs`."}},
            .values = {{"<variable>", "Each variable that `values` names."}},
            .example = embedded::example};
}

Adaptor adaptor() {
    return {.declaration = declaration(),
            .schema = with_workspace_fields(embedded::schema_json),
            .plan = plan,
            .sources = sources,
            .prepare = prepare,
            .diagnose = diagnose_driver,
            .check = check,
            .retained_inputs = digest_retained_inputs};
}

}  // namespace
}  // namespace tenon::octave

TENON_PLUGIN("octave", "1.0", tenon::octave::adaptor())
