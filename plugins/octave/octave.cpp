// tenon.octave/1: runs a user's script or function file in GNU Octave.

#include "data_text.hpp"
#include "embedded/example.m.hpp"
#include "embedded/example.yaml.hpp"
#include "embedded/exit.m.hpp"
#include "embedded/keyboard.m.hpp"
#include "embedded/pause.m.hpp"
#include "embedded/quit.m.hpp"
#include "embedded/schema.json.hpp"
#include "embedded/tenon_finish.m.hpp"
#include "embedded/tenon_give.m.hpp"
#include "embedded/tenon_json.m.hpp"
#include "embedded/tenon_request.m.hpp"
#include "embedded/tenon_run.m.hpp"
#include "model.hpp"
#include "tenon/sdk/adaptor/driver.hpp"
#include "tenon/sdk/adaptor/formats/format_checks.hpp"
#include "tenon/sdk/adaptor/workspace.hpp"
#include "tenon/sdk/file.hpp"
#include "tenon/sdk/plugin.hpp"
#include "tenon/sdk/rows.hpp"

namespace tenon::octave {
namespace {

/// The driver's `exit`, `quit`, `pause` and `keyboard` are meant to hide Octave's own.
constexpr const char* start_driver =
    R"(warning("off", "Octave:shadowed-function"); addpath([pwd "/tenon-driver"]); tenon_run)";

Plan plan(const PlanRequest& request) {
    const std::map<std::string, std::string_view> driver = {
        {"exit.m", embedded::exit_m},
        {"keyboard.m", embedded::keyboard_m},
        {"pause.m", embedded::pause_m},
        {"quit.m", embedded::quit_m},
        {"tenon_finish.m", embedded::tenon_finish_m},
        {"tenon_give.m", embedded::tenon_give_m},
        {"tenon_json.m", embedded::tenon_json_m},
        {"tenon_request.m", embedded::tenon_request_m},
        {"tenon_run.m", embedded::tenon_run_m}};

    Plan result = workspace_plan(request.parameters);
    for (const auto& [name, text] : driver) {
        result.files["tenon-driver/" + name] = text;
    }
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
        write_output(request, script.name,
                     with_parameters_given(read_file(script.location.value()),
                                           request.parameters.at("parameters").as_object()));
    }

    json::object fields = request.parameters;
    if (const std::optional<Signature>& function = model.function) {
        fields["arguments"] = json::array(function->arguments.begin(), function->arguments.end());
        fields["results"] = json::array(function->results.begin(), function->results.end());
    }
    write_output(request, "tenon-driver/request.txt", data_text(fields));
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
            .example = {{"example.yaml", std::string(embedded::example_yaml)},
                        {"example.m", std::string(embedded::example_m)}}};
}

Plugin make_plugin() {
    static const std::string schema = with_workspace_fields(embedded::schema_json);

    return {.name = "octave",
            .version = "1.0",
            .adaptors = {{.declaration = declaration(),
                          .schema = schema,
                          .plan = plan,
                          .sources = sources,
                          .prepare = prepare,
                          .diagnose = diagnose_driver,
                          .check = check,
                          .retained_inputs = digest_retained_inputs}}};
}

}  // namespace
}  // namespace tenon::octave

TENON_PLUGIN(tenon::octave::make_plugin)
