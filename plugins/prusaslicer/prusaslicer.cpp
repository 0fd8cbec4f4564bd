#include <algorithm>

#include <boost/algorithm/string/predicate.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "bundle.hpp"
#include "embedded.hpp"
#include "gcode.hpp"
#include "tenon/sdk/adaptor/formats/source_checks.hpp"
#include "tenon/sdk/file.hpp"
#include "tenon/sdk/mapped_file.hpp"
#include "tenon/sdk/number.hpp"
#include "tenon/sdk/parsed_files.hpp"
#include "tenon/sdk/plugin.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::prusaslicer {
namespace {

using Words = std::vector<std::string>;

constexpr const char* presets_file = "tenon-presets.ini";
constexpr const char* settings_file = "tenon-settings.ini";
constexpr const char* dated_gcode_file = "tenon-dated.gcode";
constexpr const char* gcode_file = "print.gcode";

Words profiles_of(const json::object& fields) {
    const json::value* profile = fields.if_contains("profile");
    if (profile == nullptr) {
        return {};
    }

    Words names;
    for (const json::value& name :
         profile->is_array() ? profile->get_array() : json::array(1, *profile)) {
        names.emplace_back(name.as_string());
    }
    return names;
}

/// PrusaSlicer applies them in this order.
void add_transforms(Words& argv, const json::object& fields) {
    if (const json::value* scale = fields.if_contains("scale")) {
        argv.push_back("--scale=" + number_text(*scale));
    }
    if (const json::value* angles = fields.if_contains("rotate")) {
        argv.push_back("--rotate-x=" + number_text(angles->at(0)));
        argv.push_back("--rotate-y=" + number_text(angles->at(1)));
        argv.push_back("--rotate=" + number_text(angles->at(2)));
    }
    if (const json::value* copies = fields.if_contains("copies")) {
        argv.push_back("--duplicate=" + number_text(*copies));
    }
    if (const json::value* center = fields.if_contains("center")) {
        argv.push_back(
            fmt::format("--center={},{}", number_text(center->at(0)), number_text(center->at(1))));
    }
    if (!fields.at("arrange").as_bool()) {
        argv.emplace_back("--dont-arrange");
    }
}

Plan plan(const PlanRequest& request) {
    const json::object& fields = request.parameters;

    Words loaded = profiles_of(fields);
    if (fields.contains("bundle")) {
        loaded.insert(loaded.begin(), presets_file);
    }
    loaded.emplace_back(settings_file);

    // With compatibility on, a choice that does not exist quietly becomes the default.
    Words argv = {"prusa-slicer", "--export-gcode", "--config-compatibility=disable", "--output",
                  dated_gcode_file};
    for (const std::string& file : loaded) {
        argv.insert(argv.end(), {"--load", file});
    }
    add_transforms(argv, fields);
    argv.emplace_back(fields.at("model").as_string());

    return {.files = {{settings_file, ini_text(requested_settings(fields))}},
            .commands = {{.argv = std::move(argv)}},
            .outputs = {{.name = "gcode", .path = gcode_file, .kind = ContentKind::file}},
            .has_values = true};
}

/// Null for the output of a node that has yet to run.
std::shared_ptr<const Bundle> sections_of(const std::vector<InputFile>& inputs,
                                          std::string_view name) {
    static ParsedFiles<Bundle> bundles;

    const auto input = std::ranges::find(inputs, name, &InputFile::name);
    if (input == inputs.end() || !input->location) {
        return nullptr;
    }
    return bundles.get(*input->location, parse_bundle);
}

std::optional<Settings> chosen_presets(const json::object& fields,
                                       const std::vector<InputFile>& inputs) {
    const json::value* name = fields.if_contains("bundle");
    const auto bundle = name != nullptr ? sections_of(inputs, name->as_string()) : nullptr;
    if (!bundle) {
        return std::nullopt;
    }
    return preset_settings(*bundle, fields.at("presets").as_object());
}

FoundSources sources(const SourcesRequest& request) {
    for (const std::string& profile : profiles_of(request.parameters)) {
        const auto sections = sections_of(request.inputs, profile);
        if (sections && !sections->empty()) {
            refuse_parameter(
                "/profile",
                fmt::format("{} holds presets, which PrusaSlicer would ignore", profile),
                "give it as `bundle`, and choose among them with `presets`");
        }
    }

    chosen_presets(request.parameters, request.inputs);
    return {.value_names = Words{"time", "filament_length", "filament_volume", "filament_mass",
                                 "filament_cost", "filament_by_feature", "layers", "height"}};
}

/// PrusaSlicer slices the triangles that are left of a file which is cut short.
void require_whole_model(const StepRequest& request) {
    const std::string model(request.parameters.at("model").as_string());
    if (boost::iends_with(model, ".stl")) {
        require_whole_source(
            model, [&] { require_uncut_stl(MappedFile(request.directory / model).bytes()); });
    }
}

void prepare(const StepRequest& request) {
    require_whole_model(request);

    if (const auto presets = chosen_presets(request.parameters, request.inputs)) {
        write_new_file(request.directory / presets_file, ini_text(*presets));
    }
}

void execute(const StepRequest& request) {
    if (is_present(request.directory / dated_gcode_file)) {
        copy_without_date(request.directory / dated_gcode_file, request.directory / gcode_file);
    }
}

/// The first things said that are not progress.
Diagnosis diagnose(const CheckRequest& request) {
    constexpr std::size_t most_lines = 5;

    Words lines;
    const auto keep = [&](std::string_view line) {
        const bool is_progress = line.find(" => ") != std::string_view::npos ||
                                 line.starts_with('[') || line.starts_with("terminate called");
        if (!is_progress && !trimmed(line).empty() && lines.size() < most_lines) {
            lines.push_back(valid_utf8(line));
        }
    };

    for_each_line(request.stderr_log, keep);
    for_each_line(request.stdout_log, keep);
    return {std::string(trimmed(fmt::to_string(fmt::join(lines, "\n"))))};
}

Verdict check(const CheckRequest& request) {
    return judge_gcode(request.output("gcode"), requested_settings(request.parameters));
}

RouteDeclaration declaration() {
    return {.route = "tenon.prusaslicer/1",
            .provider = "prusaslicer",
            .summary = "Slices a model into G-code with PrusaSlicer.",
            .application = ApplicationDeclaration{.name = "prusa-slicer",
                                                  .programs = {"prusa-slicer", "PrusaSlicer"},
                                                  .version_arguments = {"--help"},
                                                  .version_pattern = R"(PrusaSlicer-(\d[\d.]*))",
                                                  .package = "prusa-slicer"},
            .outputs = {{"gcode", "The G-code, without its date."}},
            .values = {{"time", "PrusaSlicer's estimate for the normal mode, in seconds."},
                       {"filament_length", "Over all extruders, in mm."},
                       {"filament_volume", "In cubic cm."},
                       {"filament_mass", "In g. Null without a filament_density."},
                       {"filament_cost", "Null without a filament_density and a filament_cost."},
                       {"filament_by_feature", "Such as 'Support material' -> its filament in mm."},
                       {"layers", "How many are printed."},
                       {"height", "Of the top layer, in mm."}},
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
}  // namespace tenon::prusaslicer

TENON_PLUGIN("prusaslicer", "1.0", tenon::prusaslicer::adaptor())
