// tenon.calc/1: fills in a workbook and recalculates it with LibreOffice Calc.

#include <fmt/format.h>

#include "embedded.hpp"
#include "place.hpp"
#include "tables.hpp"
#include "tenon/sdk/adaptor/driver.hpp"
#include "tenon/sdk/adaptor/formats/csv_lengths.hpp"
#include "tenon/sdk/adaptor/formats/format_checks.hpp"
#include "tenon/sdk/adaptor/linked_files.hpp"
#include "tenon/sdk/adaptor/wrapped_command.hpp"
#include "tenon/sdk/file.hpp"
#include "tenon/sdk/number.hpp"
#include "tenon/sdk/plugin.hpp"
#include "tenon/sdk/record.hpp"
#include "tenon/sdk/table.hpp"
#include "workbook.hpp"

namespace tenon::calc {
namespace {

/// What the driver is told besides the fields.
struct Job {
    std::map<std::string, Place> places;
    std::vector<std::string> sheets;
    json::object tables;
};

BOOST_DESCRIBE_STRUCT(Job, (), (places, sheets, tables))

constexpr const char* job_file = "tenon-driver/job.json";

/// The driver leaves the rows of each entry of `csv` here.
constexpr const char* csv_rows_file = "tenon-driver/csv.json";

constexpr const char* packages = "libreoffice-calc-nogui libreoffice-script-provider-python";

std::string csv_path(std::string_view output) {
    return fmt::format("{}.csv", output);
}

void add_outputs(Plan& plan, const json::object& fields) {
    for (const std::string& format : from_json<std::vector<std::string>>(fields.at("formats"))) {
        plan.outputs.push_back({format, "recalculated." + format, ContentKind::file});
        if (fields.at("csv").as_object().contains(format)) {
            refuse_parameter("/csv/" + format,
                             fmt::format("the route has an output '{}' already", format),
                             "choose another name");
        }
    }
    for (const json::key_value_pair& table : fields.at("csv").as_object()) {
        plan.outputs.push_back({table.key(), csv_path(table.key()), ContentKind::file});
    }
}

Plan plan(const PlanRequest& request) {
    json::object fields = request.parameters;
    fields.erase("tables");

    Plan result = python_driver_plan(fields, embedded::driver);
    result.files["tenon-driver/profile/user/Scripts/python/macro.py"] = embedded::macro_py;
    result.files["tenon-driver/profile/user/registrymodifications.xcu"] = embedded::settings_xcu;

    // A second LibreOffice with the same profile would hand its work to the first and exit. The
    // profile must have an absolute URL, and LibreOffice can form one for the step's own HOME.
    result.commands = {
        {.argv = {"sh", "-c", R"(cp -R tenon-driver/profile "$HOME")"}},
        with_own_python(
            {.argv = {"soffice", "--headless", "--norestore",
                      "-env:UserInstallation=$SYSUSERHOME/profile",
                      "vnd.sun.star.script:macro.py$start?language=Python&location=user"}})};

    add_outputs(result, fields);
    return result;
}

/// The same before the run and in the step's directory, where other nodes' outputs have arrived.
template <class Request>
FoundSources inspect_sources(const Request& request) {
    const json::value* workbook = request.parameters.if_contains("workbook");
    if (workbook == nullptr) {
        return {};
    }

    IncludeSearch search(request, std::string(workbook->as_string()));
    inspect_workbook(search, request.parameters);
    return search.found();
}

FoundSources sources(const SourcesRequest& request) {
    added_sheets(request.parameters);
    read_tables(request.parameters, request.inputs);

    FoundSources found = inspect_sources(request);
    found.value_names.emplace();
    for (const json::key_value_pair& value : request.parameters.at("read").as_object()) {
        found.value_names->emplace_back(value.key());
    }
    return found;
}

void prepare(const StepRequest& request) {
    inspect_sources(request);

    Job job{.sheets = added_sheets(request.parameters),
            .tables = read_tables(request.parameters, request.inputs)};
    for (const Place& place : places_of(request.parameters)) {
        job.places[place.text] = place;
    }
    write_new_file(request.directory / job_file, message_text(job));
}

void execute(const StepRequest& request) {
    if (!is_present(request.directory / csv_rows_file)) {
        return;
    }

    json::value tables = parse_json(read_file(request.directory / csv_rows_file));
    normalise_numbers(tables);
    for (const json::key_value_pair& table : tables.as_object()) {
        std::string text;
        for (const json::value& row : table.value().as_array()) {
            text += csv_line(row.as_array());
        }
        write_step_file(request.directory, csv_path(table.key()), text);
    }
}

Diagnosis diagnose(const CheckRequest& request) {
    // This is all that LibreOffice says when it cannot run a macro.
    if (read_tail(request.stderr_log, 256).find("Unspecified Application Error") !=
        std::string::npos) {
        return {
            fmt::format("LibreOffice stopped with \"Unspecified Application Error\", as it "
                        "does when it lacks one of the packages {}",
                        packages)};
    }
    return diagnose_driver(request);
}

Verdict check(const CheckRequest& request) {
    return with_csv_lengths(request, with_format_checks(request, judge_driver_report(request)));
}

RouteDeclaration declaration() {
    return {.route = "tenon.calc/1",
            .provider = "calc",
            .summary = "Fills in a workbook and recalculates it with LibreOffice Calc.",
            .application = ApplicationDeclaration{.name = "soffice",
                                                  .programs = {"soffice", "libreoffice"},
                                                  .version_arguments = {"--version"},
                                                  .version_pattern = R"(Office\S* (\d[\d.]*))",
                                                  .package = packages},
            .outputs = {{"ods", "The recalculated workbook, if `formats` has it."},
                        {"xlsx", "The workbook in Excel's format, if `formats` has it."},
                        {"pdf", "The workbook's printed pages, if `formats` has it."},
                        {"<name>", "Each table that `csv` names."}},
            .values = {{"<name>", "Each place that `read` names."}},
            .example = embedded::example};
}

Adaptor adaptor() {
    return {.declaration = declaration(),
            .schema = with_table_fields(embedded::schema_json),
            .plan = plan,
            .sources = sources,
            .prepare = prepare,
            .execute = execute,
            .diagnose = diagnose,
            .check = check,
            .retained_inputs = digest_retained_inputs};
}

}  // namespace
}  // namespace tenon::calc

TENON_PLUGIN("calc", "1.0", tenon::calc::adaptor())
