#include <fmt/format.h>

#include "dat_file.hpp"
#include "deck.hpp"
#include "embedded.hpp"
#include "fields.hpp"
#include "frd_file.hpp"
#include "layout.hpp"
#include "log.hpp"
#include "tenon/sdk/adaptor/formats/format_checks.hpp"
#include "tenon/sdk/adaptor/formats/native_file.hpp"
#include "tenon/sdk/adaptor/linked_files.hpp"
#include "tenon/sdk/adaptor/script_fields.hpp"
#include "tenon/sdk/file.hpp"
#include "tenon/sdk/mapped_file.hpp"
#include "tenon/sdk/plugin.hpp"

namespace tenon::calculix {
namespace {

const std::map<std::string, std::string>& value_descriptions() {
    static const std::map<std::string, std::string> descriptions = {
        {"max_displacement", "The largest displacement of any node at any time."},
        {"max_stress", "The largest von Mises stress at any node."},
        {"max_principal_stress", "The largest principal stress."},
        {"min_principal_stress", "The smallest principal stress."},
        {"max_plastic_strain", "The largest equivalent plastic strain."},
        {"max_temperature", "The highest temperature."},
        {"min_temperature", "The lowest temperature."},
        {"steps", "For each step: its number, its last time, and the extremes within it."},
        {"nodes", "The number of nodes that have results."},
        {"elements", "The number of elements that have results."},
        {"frequencies", "The natural frequencies, in cycles per unit of time."},
        {"first_frequency", "The first of `frequencies`."},
        {"buckling_factors", "The multiples of the load at which the model buckles."},
        {"first_buckling_factor", "The first of `buckling_factors`."},
        {"reactions", "A set -> the sum of its forces [x, y, z], from *NODE PRINT of RF."},
        {"displacements", "A set -> the mean [x, y, z] of its nodes, from *NODE PRINT of U."},
        {"temperatures", "A set -> the mean of its nodes, from *NODE PRINT of NT."},
        {"heat_flows", "A set -> the heat that enters there, from *NODE PRINT of RFL."},
        {"volumes", "A set -> its total, from *EL PRINT of EVOL."},
        {"masses", "A set -> its total, from *EL PRINT of EMAS."},
        {"energies", "A set -> its total, from *EL PRINT of ELSE."}};
    return descriptions;
}

std::string deck_of(const json::object& fields) {
    return std::string(fields.at("deck").as_string());
}

Plan plan(const PlanRequest& request) {
    Plan result{.commands = {{.argv = {"ccx", "-i", job_name}}},
                .outputs = {{.name = "frd", .path = frd_file, .kind = ContentKind::file},
                            {.name = "dat", .path = dat_file, .kind = ContentKind::file},
                            {.name = "vtu", .path = vtu_file, .kind = ContentKind::file}},
                .has_values = true};

    if (request.parameters.at("series").as_bool()) {
        result.outputs.push_back(
            {.name = "series", .path = series_directory, .kind = ContentKind::directory});
    }
    add_declared_outputs(result, request.parameters);
    return result;
}

FoundSources sources(const SourcesRequest& request) {
    IncludeSearch search(request, deck_of(request.parameters));
    inspect_deck(search, request.parameters.at("parameters").as_object());

    FoundSources found = search.found();
    found.value_names = declared_names(value_descriptions());
    return found;
}

void prepare(const StepRequest& request) {
    IncludeSearch search(request, deck_of(request.parameters));
    const std::string text = job_text(search, request.parameters.at("parameters").as_object());
    write_step_file(request.directory, job_file, text);
}

void execute(const StepRequest& request) {
    if (!is_present(request.directory / frd_file)) {
        return;
    }
    remove_stamps(request.directory / frd_file);

    try {
        write_vtk_files(request.directory, request.parameters.at("series").as_bool());
    } catch (const Error& error) {
        if (error.fault().code != "DAMAGED_FILE") {
            throw;
        }
        // The cause is in the log, which only `check` is shown.
        write_new_file(request.directory / vtu_file, "");
    }
}

Diagnosis diagnose(const CheckRequest& request) {
    return {read_logs(request).complaints};
}

/// A model that is free to move has a singular matrix, and CalculiX solves it without a word.
Check check_restraint(const json::object& fields, const FieldSummary& summary) {
    constexpr double most_diagonals = 1000;

    const json::value* given = fields.if_contains("displacement_limit");
    const double limit =
        given != nullptr ? given->to_number<double>() : most_diagonals * summary.diagonal;

    const json::value* largest = summary.values.if_contains("max_displacement");
    if (largest == nullptr || largest->as_double() <= limit || limit == 0) {
        return {.name = "restrained", .passed = true};
    }
    return {.name = "restrained",
            .message = fmt::format(
                "a node moves by {:g} in a model of size {:g}, so part of it is probably not held. "
                "Check *BOUNDARY, the contacts and the units, or raise `displacement_limit`",
                largest->as_double(), summary.diagonal)};
}

Verdict check(const CheckRequest& request) {
    const LogSummary log = read_logs(request);
    Verdict verdict{.checks = {{"no errors", log.complaints.empty(), log.complaints}}};
    if (has_passed(verdict)) {
        verdict.checks.push_back({"finished", log.has_finished,
                                  log.has_finished ? "" : "CalculiX did not say 'Job finished'"});
    }
    if (!has_passed(verdict)) {
        return verdict;
    }

    Check results{.name = "results", .passed = true};
    FieldSummary fields;
    json::object printed;
    check_reading(results, frd_file,
                  [&] { fields = summarise_fields(MappedFile(request.output("frd")).bytes()); });
    check_reading(results, dat_file,
                  [&] { printed = read_dat_values(MappedFile(request.output("dat")).bytes()); });

    verdict.checks.push_back(results);
    verdict.checks.push_back(check_restraint(request.parameters, fields));
    verdict.values = fields.values;
    verdict.values.insert(printed.begin(), printed.end());
    return with_format_checks(request, std::move(verdict));
}

RouteDeclaration declaration() {
    return {
        .route = "tenon.calculix/1",
        .provider = "calculix",
        .summary = "Solves a finite element deck with CalculiX.",
        .application = ApplicationDeclaration{.name = "ccx",
                                              .programs = {"ccx"},
                                              .version_arguments = {"-v"},
                                              .version_pattern = R"(Version (\S+))",
                                              .package = "calculix-ccx"},
        .outputs = {{"frd", "The fields, as CalculiX wrote them."},
                    {"dat", "The tables that the deck prints."},
                    {"vtu", "For ParaView: the last increment's fields, and each mode's shape."},
                    {"series", "With `series`: results.pvd and a .vtu for each increment."},
                    {"<name>", "Each file that `outputs` names."}},
        .values = value_descriptions(),
        .example = embedded::example};
}

Adaptor adaptor() {
    return {.declaration = declaration(),
            .schema = std::string(embedded::schema_json),
            .plan = plan,
            .sources = sources,
            .prepare = prepare,
            .execute = execute,
            .diagnose = diagnose,
            .check = check,
            .retained_inputs = digest_retained_inputs};
}

}  // namespace
}  // namespace tenon::calculix

TENON_PLUGIN("calculix", "1.0", tenon::calculix::adaptor())
