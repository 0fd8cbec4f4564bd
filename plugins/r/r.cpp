// tenon.r/1: runs a user's R script.

#include "embedded.hpp"
#include "rds.hpp"
#include "tenon/sdk/adaptor/driver.hpp"
#include "tenon/sdk/adaptor/formats/format_checks.hpp"
#include "tenon/sdk/adaptor/workspace.hpp"
#include "tenon/sdk/parsed_files.hpp"
#include "tenon/sdk/plugin.hpp"
#include "words.hpp"

namespace tenon::r {
namespace {

Plan plan(const PlanRequest& request) {
    Plan result = workspace_plan(request.parameters, embedded::driver);
    add_driver_files(result, {{"request.rds", rds_text(request.parameters)}});
    result.commands = {{.argv = {"Rscript", "--no-init-file", "tenon-driver/driver.R"}}};
    return result;
}

/// As in get("rate").
bool reads_by_text(const Words& words) {
    const auto is_used = [&](const std::string& name) {
        return words.functions.contains(name) || words.variables.contains(name);
    };
    return is_used("get") || is_used("get0") || is_used("mget");
}

/// The same before the run and in the step's directory, where other nodes' outputs have arrived.
template <class Request>
FoundSources inspect_scripts(const Request& request) {
    static ParsedFiles<Words> remembered;

    std::set<std::string> used;
    const auto read = [&](const ModelFile& script) {
        const auto words = remembered.get(script.location.value(), read_words);
        used.insert(words->variables.begin(), words->variables.end());
        if (reads_by_text(*words)) {
            used.insert(words->texts.begin(), words->texts.end());
        }
        return paths_in_texts(words->texts);
    };

    IncludeSearch search(request, std::string(request.parameters.at("script").as_string()));
    if (read_scripts(search, request.inputs, request.parameters, ".R", read)) {
        require_used_parameters(request.parameters, used);
    }
    return workspace_sources(search, request.parameters);
}

Verdict check(const CheckRequest& request) {
    return with_format_checks(request, judge_driver_report(request));
}

RouteDeclaration declaration() {
    return {.route = "tenon.r/1",
            .provider = "r",
            .summary = "Runs an R script, with parameters and results as variables.",
            .application = ApplicationDeclaration{.name = "Rscript",
                                                  .programs = {"Rscript"},
                                                  .version_arguments = {"--version"},
                                                  .version_pattern = R"(version (\d[\d.]*))",
                                                  .package = "r-base-core"},
            .outputs = {{"<name>", "Each plot that `plots` names, and each file of `outputs`."}},
            .values = {{"<variable>", "Each variable that `values` names."}},
            .example = embedded::example};
}

Adaptor adaptor() {
    return {.declaration = declaration(),
            .schema = with_workspace_fields(embedded::schema_json),
            .plan = plan,
            .sources = inspect_scripts<SourcesRequest>,
            .prepare = inspect_scripts<StepRequest>,
            .diagnose = diagnose_driver,
            .check = check,
            .retained_inputs = digest_retained_inputs};
}

}  // namespace
}  // namespace tenon::r

TENON_PLUGIN("r", "1.0", tenon::r::adaptor())
