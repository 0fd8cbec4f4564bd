#include <algorithm>

#include <fmt/format.h>

#include "embedded.hpp"
#include "fabrication_files.hpp"
#include "tenon/sdk/adaptor/driver.hpp"
#include "tenon/sdk/adaptor/formats/csv.hpp"
#include "tenon/sdk/adaptor/formats/format_checks.hpp"
#include "tenon/sdk/adaptor/formats/native_file.hpp"
#include "tenon/sdk/adaptor/sidecars.hpp"
#include "tenon/sdk/directory.hpp"
#include "tenon/sdk/plugin.hpp"

namespace tenon::kicad {
namespace {

const std::map<std::string, std::string>& value_descriptions() {
    static const std::map<std::string, std::string> descriptions = {
        {"violations", "Findings of the rule check that are errors."},
        {"warnings", "Findings of the rule check that are not errors."},
        {"unconnected", "Missing connections. They are among the findings."},
        {"findings", "KiCad's name for a kind of finding -> how many there are."},
        {"width", "Of the outline, in mm. Null without a closed outline."},
        {"height", "Of the outline, in mm. Null without a closed outline."},
        {"area", "Within the outline and without its cut-outs, in square mm."},
        {"thickness", "Of the board, in mm."},
        {"copper_layers", "How many there are."},
        {"footprints", "How many there are."},
        {"pads", "How many there are."},
        {"vias", "How many there are."},
        {"holes", "Drilled holes and slots, those of vias included."},
        {"smallest_hole", "In mm. Null if there is none."},
        {"narrowest_track", "In mm. Null if there is none."},
        {"track_length", "Of all tracks together, in mm."}};
    return descriptions;
}

void refuse_nested_variables(const json::object& variables) {
    for (const json::key_value_pair& variable : variables) {
        if (variable.value().as_string().find("${") != json::string::npos) {
            refuse_parameter("/parameters" + pointer_step(variable.key()),
                             "KiCad would read '${' in this text as another variable");
        }
    }
}

void add_picture(Plan& plan, const std::string& name) {
    if (std::ranges::count(plan.outputs, name, &DeclaredOutput::name) > 0) {
        refuse_parameter("/pictures" + pointer_step(name),
                         fmt::format("the route has an output '{}' already", name),
                         "choose another name");
    }
    plan.outputs.push_back({name, fmt::format("tenon-pictures/{}.svg", name), ContentKind::file});
}

Plan plan(const PlanRequest& request) {
    refuse_nested_variables(request.parameters.at("parameters").as_object());

    Plan result = python_driver_plan(request.parameters, embedded::driver);
    result.commands = {{.argv = {"kicad", python_driver_start}}};
    result.outputs.insert(result.outputs.end(),
                          {{"gerbers", "tenon-gerbers", ContentKind::directory},
                           {"drill", "tenon-drill", ContentKind::directory},
                           {"archive", "fabrication.zip", ContentKind::file},
                           {"positions", "positions.csv", ContentKind::file},
                           {"parts", "parts.csv", ContentKind::file},
                           {"rule_check", "rule-check.txt", ContentKind::file}});

    for (const json::key_value_pair& picture : request.parameters.at("pictures").as_object()) {
        add_picture(result, picture.key());
    }
    return result;
}

FoundSources sources(const SourcesRequest& request) {
    const std::string board(request.parameters.at("board").as_string());
    if (!board.ends_with(".kicad_pcb") && Path(board).has_extension()) {
        refuse_parameter("/board", fmt::format("'{}' is not a .kicad_pcb file", board),
                         "give the board; its project file is found beside it");
    }

    FoundSources found = find_sidecars(request.inputs, board, {".kicad_pro", ".kicad_dru"});
    found.value_names = declared_names(value_descriptions());
    return found;
}

void check_gerbers(Check& check, const Path& folder, const json::array& names) {
    for (const json::value& entry : names) {
        const std::string name(entry.as_string());
        check_reading(check, name, [&] {
            require_whole_gerber(is_present(folder / name) ? read_file(folder / name) : "");
        });
    }
}

void check_drill_files(Check& check, const Path& folder, const json::value& expected_holes) {
    std::size_t holes = 0;
    for (const DirectoryEntry& entry : list_directory(folder)) {
        check_reading(check, entry.name,
                      [&] { holes += count_holes(read_file(folder / entry.name)); });
    }
    check_reading(check, "the drill data", [&] { require_count("hole", holes, expected_holes); });
}

Check check_fabrication_files(const CheckRequest& request) {
    const DriverReport report = read_driver_report(request);

    Check check{.name = "fabrication", .passed = true};
    check_gerbers(check, request.output("gerbers"), report.details.at("gerbers").as_array());
    check_drill_files(check, request.output("drill"), report.values.at("holes"));

    check_reading(check, "positions.csv", [&] {
        const CsvShape table = read_csv_shape(read_file(request.output("positions")));
        require_count("footprint", table.records - 1, report.details.at("placed"));
    });
    check_reading(check, "parts.csv", [&] { read_csv_shape(read_file(request.output("parts"))); });
    check_reading(check, "rule-check.txt", [&] {
        require_count("finding", count_findings(read_file(request.output("rule_check"))),
                      report.values.at("violations").to_number<std::size_t>() +
                          report.values.at("warnings").to_number<std::size_t>());
    });
    return check;
}

/// KiCad skips a custom rule whose condition is incomplete, and says so only in an assertion.
Check check_custom_rules(const CheckRequest& request) {
    Check check{.name = "custom rules", .passed = true};
    for_each_line(request.stderr_log, [&](std::string_view line) {
        if (line.find("libeval_compiler") != std::string_view::npos) {
            check.passed = false;
            check.message =
                fmt::format("KiCad cannot evaluate a custom rule's condition: {}", line);
        }
    });
    return check;
}

Verdict check(const CheckRequest& request) {
    Verdict verdict = with_format_checks(request, judge_driver_report(request));
    if (has_passed(verdict)) {
        verdict.checks.push_back(check_custom_rules(request));
        verdict.checks.push_back(check_fabrication_files(request));
    }
    return verdict;
}

RouteDeclaration declaration() {
    return {
        .route = "tenon.kicad/1",
        .provider = "kicad",
        .summary = "Checks a KiCad board and writes the files to make it.",
        .application =
            ApplicationDeclaration{
                .name = "kicad",
                .programs = {"/usr/bin/python3"},
                .version_arguments = {"-c", "import pcbnew; print('KiCad', pcbnew.Version())"},
                .version_pattern = R"(KiCad (\d[\d.]*))",
                .package = "kicad"},
        .outputs = {{"gerbers", "A directory with a Gerber file for each layer, and a job file."},
                    {"drill", "A directory of Excellon files, plated and unplated holes apart."},
                    {"archive", "The Gerber and drill files in one zip file."},
                    {"positions", "Each footprint's place, angle and side, as CSV."},
                    {"parts", "The footprints grouped by value and package, as CSV."},
                    {"rule_check", "KiCad's report of the design rule check."},
                    {"<name>", "Each SVG picture that `pictures` names."}},
        .values = value_descriptions(),
        .example = embedded::example};
}

Adaptor adaptor() {
    return {.declaration = declaration(),
            .schema = std::string(embedded::schema_json),
            .plan = plan,
            .sources = sources,
            .diagnose = diagnose_driver,
            .check = check,
            .retained_inputs = digest_retained_inputs};
}

}  // namespace
}  // namespace tenon::kicad

TENON_PLUGIN("kicad", "1.0", tenon::kicad::adaptor())
