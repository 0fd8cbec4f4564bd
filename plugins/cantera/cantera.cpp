// tenon.cantera/1: equilibria, reactors and flames with Cantera, or a script that uses it.

#include "embedded.hpp"
#include "fields.hpp"
#include "mechanisms.hpp"
#include "tenon/sdk/adaptor/driver.hpp"
#include "tenon/sdk/adaptor/formats/csv_lengths.hpp"
#include "tenon/sdk/adaptor/formats/format_checks.hpp"
#include "tenon/sdk/adaptor/linked_files.hpp"
#include "tenon/sdk/adaptor/python_imports.hpp"
#include "tenon/sdk/adaptor/script_fields.hpp"
#include "tenon/sdk/plugin.hpp"

namespace tenon::cantera {
namespace {

Plan plan(const PlanRequest& request) {
    const json::object& fields = request.parameters;
    require_one_calculation(fields);

    Plan result = python_driver_plan(fields, embedded::driver);
    result.commands = {{.argv = {"cantera", python_driver_start}}};
    result.env["MPLBACKEND"] = "Agg";

    if (!fields.contains("script")) {
        result.outputs.push_back({"composition", "composition.csv", ContentKind::file});
    }
    if (fields.contains("reactor")) {
        result.outputs.push_back({"history", "history.csv", ContentKind::file});
    }
    if (fields.contains("flame")) {
        result.outputs.push_back({"profile", "profile.csv", ContentKind::file});
    }
    add_declared_outputs(result, fields);
    return result;
}

/// Adds what the file in that field pulls in.
void add_sources(const SourcesRequest& request, std::string_view field, FoundSources& all) {
    const json::value* main = request.parameters.if_contains(field);
    if (main == nullptr) {
        return;
    }

    IncludeSearch search(request, std::string(main->as_string()));
    find_mechanisms(search, request.parameters);
    if (field == "script") {
        find_python_imports(search);
    }
    add_found_sources(all, search.found(), pointer_step(field));
}

FoundSources sources(const SourcesRequest& request) {
    FoundSources found;
    add_sources(request, "mechanism", found);
    add_sources(request, "script", found);

    if (!request.parameters.contains("script")) {
        found.value_names = value_names(request.parameters);
    }
    return found;
}

/// Any Python passes for the application until it is asked for the module.
Diagnosis diagnose(const CheckRequest& request) {
    Diagnosis diagnosis = diagnose_driver(request);
    if (diagnosis.message.ends_with("No module named 'cantera'")) {
        diagnosis.message +=
            "; install the package cantera from conda-forge or PyPI, and point to its Python with "
            "TENON_CANTERA=PATH or --application cantera=PATH";
    }
    return diagnosis;
}

Verdict check(const CheckRequest& request) {
    return with_csv_lengths(request, with_format_checks(request, judge_driver_report(request)));
}

RouteDeclaration declaration() {
    const ApplicationDeclaration python{
        .name = "cantera",
        .programs = {"python3"},
        .version_arguments = {"-c", "import cantera; print('Cantera', cantera.__version__)"},
        .version_pattern = R"(Cantera (\d\S*))",
        .package = "cantera (from conda-forge or PyPI)"};

    return {.route = "tenon.cantera/1",
            .provider = "cantera",
            .summary = "Computes equilibria, ignition and flames with Cantera.",
            .application = python,
            .outputs = {{"composition", "The final mole and mass fractions, as CSV."},
                        {"history", "A reactor's state over time, as CSV."},
                        {"profile", "The state through a flame, as CSV."},
                        {"<name>", "Each file of a script that `outputs` names."}},
            .values = {{"temperature", "Of the final gas, in K."},
                       {"pressure", "In Pa."},
                       {"density", "In kg/m^3."},
                       {"X_<species>", "The final mole fraction of each of `species`."},
                       {"ignited", "Whether a reactor ignited within its duration."},
                       {"ignition_delay", "When a reactor ignited, in s; else null."},
                       {"max_temperature", "In a reactor or a flame, in K."},
                       {"flame_speed", "The laminar burning velocity, in m/s."},
                       {"flame_thickness", "The rise in temperature by its steepest slope, in m."},
                       {"points", "Of the flame's grid."},
                       {"<name>", "Each of `properties`, or what a script puts in `values`."}},
            .example = embedded::example};
}

Adaptor adaptor() {
    return {.declaration = declaration(),
            .schema = with_script_fields(embedded::schema_json),
            .plan = plan,
            .sources = sources,
            .diagnose = diagnose,
            .check = check,
            .retained_inputs = digest_retained_inputs};
}

}  // namespace
}  // namespace tenon::cantera

TENON_PLUGIN("cantera", "1.0", tenon::cantera::adaptor())
