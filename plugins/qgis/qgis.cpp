#include <algorithm>

#include <fmt/format.h>

#include "embedded.hpp"
#include "layer_files.hpp"
#include "tenon/sdk/adaptor/driver.hpp"
#include "tenon/sdk/adaptor/formats/format_checks.hpp"
#include "tenon/sdk/adaptor/formats/source_checks.hpp"
#include "tenon/sdk/adaptor/words.hpp"
#include "tenon/sdk/adaptor/wrapped_command.hpp"
#include "tenon/sdk/file.hpp"
#include "tenon/sdk/plugin.hpp"
#include "tenon/sdk/record.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::qgis {
namespace {

constexpr const char* settings_folder = "tenon-qgis";
constexpr const char* entry_script = "tenon-qgis/profiles/default/processing/scripts/tenon.py";

void refuse_contradictions(const json::object& fields) {
    if (fields.contains("algorithm") == fields.contains("model")) {
        refuse_parameter("", "give either `algorithm` or `model`");
    }

    const json::object& layers = fields.at("layers").as_object();
    for (const json::key_value_pair& sublayer : fields.at("sublayers").as_object()) {
        if (!layers.contains(sublayer.key())) {
            refuse_parameter("/sublayers" + pointer_step(sublayer.key()),
                             fmt::format("`layers` has no '{}'", std::string(sublayer.key())));
        }
    }
    for (const json::key_value_pair& parameter : fields.at("parameters").as_object()) {
        if (layers.contains(parameter.key())) {
            refuse_parameter("/parameters" + pointer_step(parameter.key()),
                             fmt::format("`layers` has '{}' too", std::string(parameter.key())));
        }
    }
}

/// A shapefile is several files, so its output is the directory that holds them.
bool is_shapefile(const std::string& name) {
    return lower_extension(name) == ".shp";
}

Plan plan(const PlanRequest& request) {
    refuse_contradictions(request.parameters);

    json::object fields = request.parameters;
    std::vector<DeclaredOutput> outputs;
    for (json::key_value_pair& output : fields.at("outputs").as_object()) {
        const std::string folder = "tenon-outputs/" + std::string(output.key());
        const std::string path = folder + '/' + std::string(output.value().as_string());

        output.value() = path;
        outputs.push_back({.name = output.key(), .path = is_shapefile(path) ? folder : path});
    }

    Plan result = python_driver_plan(fields, embedded::driver);
    result.files[entry_script] = embedded::entry_py;
    result.env["QGIS_CUSTOM_CONFIG_PATH"] = settings_folder;
    result.env["QT_QPA_PLATFORM"] = "offscreen";
    result.env["QT_HASH_SEED"] = "0";
    result.env["OGR_CURRENT_DATE"] = "1970-01-01T00:00:00.000Z";
    result.commands = {with_own_python({.argv = {"qgis_process", "run", "script:tenon"}})};
    result.outputs.insert(result.outputs.end(), outputs.begin(), outputs.end());
    return result;
}

std::vector<std::string> staged_layers(const json::object& fields) {
    std::vector<std::string> names;
    for (const json::key_value_pair& parameter : fields.at("layers").as_object()) {
        const json::value& files = parameter.value();
        for (const json::value& name :
             files.is_array() ? files.get_array() : json::array(1, files)) {
            names.emplace_back(name.as_string());
        }
    }
    return names;
}

FoundSources sources(const SourcesRequest& request) {
    FoundSources found;
    for (const std::string& name : staged_layers(request.parameters)) {
        add_layer_sources(request, name, found);
    }
    return found;
}

/// QGIS reads a shapefile that is cut short or lacks its table, and leaves out what is missing.
void prepare(const StepRequest& request) {
    for (const std::string& name : staged_layers(request.parameters)) {
        if (is_shapefile(name)) {
            require_whole_source(name, [&] { count_shapes(request.directory / name); });
        }
    }
}

/// GDAL logs what it cannot read of a layer, and QGIS goes on as if there were no data.
Check check_gdal_log(const CheckRequest& request) {
    // A raster that holds no data is a result like any other.
    auto tolerated = from_json<std::vector<std::string>>(request.parameters.at("tolerate"));
    tolerated.emplace_back("no valid pixels found");

    Check check{.name = "log", .passed = true};
    for_each_line(request.stderr_log, [&](std::string_view line) {
        const auto is_in_line = [&](const std::string& part) {
            return line.find(part) != std::string_view::npos;
        };
        if (check.passed && line.starts_with("ERROR ") &&
            std::ranges::none_of(tolerated, is_in_line)) {
            check.passed = false;
            check.message = "GDAL reports " + valid_utf8(line);
        }
    });
    return check;
}

Verdict check(const CheckRequest& request) {
    Verdict verdict = with_format_checks(request, judge_driver_report(request));
    if (!has_passed(verdict)) {
        return verdict;
    }

    Check layers{.name = "layers", .passed = true};
    for (const json::key_value_pair& output : request.parameters.at("outputs").as_object()) {
        const json::value* description = verdict.values.if_contains(output.key());
        if (description == nullptr) {
            continue;
        }

        const std::string name(output.value().as_string());
        const Path& retained = request.output(output.key());
        check_reading(layers, name, [&] {
            require_layer(is_shapefile(name) ? retained / name : retained,
                          description->as_object());
        });
    }

    verdict.checks.push_back(std::move(layers));
    verdict.checks.push_back(check_gdal_log(request));
    return verdict;
}

RouteDeclaration declaration() {
    return {
        .route = "tenon.qgis/1",
        .provider = "qgis",
        .summary = "Runs a processing algorithm or a model of QGIS.",

        // Debian's qgis_process is a wrapper that passes an option which the program refuses.
        .application =
            ApplicationDeclaration{.name = "qgis_process",
                                   .programs = {"qgis_process.bin", "qgis_process"},
                                   .version_arguments = {"-platform", "offscreen", "--version"},
                                   .version_pattern = R"(QGIS (\d[\d.]*))",
                                   .package = "qgis"},
        .outputs = {{"<name>", "Each result that `outputs` names. A shapefile is a directory."}},
        .values = {{"<vector output>", "features, geometry, fields, area, length, crs and extent."},
                   {"<raster output>", "width, height, bands, min, max, mean, crs and extent."},
                   {"<result>", "Each number, text or truth that the algorithm returns."}},
        .example = embedded::example};
}

Adaptor adaptor() {
    return {.declaration = declaration(),
            .schema = std::string(embedded::schema_json),
            .plan = plan,
            .sources = sources,
            .prepare = prepare,
            .diagnose = diagnose_driver,
            .check = check,
            .retained_inputs = digest_retained_inputs};
}

}  // namespace
}  // namespace tenon::qgis

TENON_PLUGIN("qgis", "1.0", tenon::qgis::adaptor())
