#include <boost/algorithm/string/predicate.hpp>
#include <fmt/format.h>

#include "constant.hpp"
#include "driven_macros.hpp"
#include "embedded.hpp"
#include "tenon/sdk/adaptor/driver.hpp"
#include "tenon/sdk/adaptor/formats/csv_lengths.hpp"
#include "tenon/sdk/adaptor/formats/format_checks.hpp"
#include "tenon/sdk/adaptor/formats/source_checks.hpp"
#include "tenon/sdk/adaptor/formats/tiff.hpp"
#include "tenon/sdk/adaptor/script_fields.hpp"
#include "tenon/sdk/adaptor/wrapped_command.hpp"
#include "tenon/sdk/directory.hpp"
#include "tenon/sdk/file.hpp"
#include "tenon/sdk/mapped_file.hpp"
#include "tenon/sdk/plugin.hpp"

namespace tenon::imagej {
namespace {

using Names = std::vector<std::string>;

/// A macro of its own: after an `if`, ImageJ demands the semicolons that the user's may leave out.
constexpr const char* image_test = "if (nImages == 0) exit('no image in ' + getArgument());";

Names value_names(const json::object& fields) {
    if (fields.contains("measure")) {
        return {"count",     "total_area", "mean_area", "area_fraction",
                "threshold", "unit",       "width",     "height"};
    }

    Names names;
    for (const json::value& name : fields.at("values").as_array()) {
        names.emplace_back(name.as_string());
    }
    return names;
}

void refuse_reversed(const json::value* low, const json::value* high, const std::string& field) {
    if (low != nullptr && high != nullptr && low->to_number<double>() > high->to_number<double>()) {
        refuse_parameter("/measure/" + field, "the lower limit is above the upper one");
    }
}

void refuse_contradictions(const json::object& fields) {
    if (fields.contains("macro") == fields.contains("measure")) {
        refuse_parameter("", "give either `macro` or `measure`");
    }
    if (fields.contains("macro")) {
        return;
    }

    if (!fields.at("parameters").as_object().empty() || !fields.at("values").as_array().empty()) {
        refuse_parameter("/measure",
                         "`parameters` and `values` are for a macro, not for `measure`");
    }

    const json::object& measure = fields.at("measure").as_object();
    refuse_reversed(measure.if_contains("min_area"), measure.if_contains("max_area"), "min_area");
    if (const json::value* limits = measure.if_contains("threshold");
        limits && limits->is_array()) {
        refuse_reversed(&limits->at(0), &limits->at(1), "threshold");
    }
}

Plan plan(const PlanRequest& request) {
    const json::object& fields = request.parameters;
    refuse_contradictions(fields);

    Command command{.argv = {"sh", "tenon-driver/start.sh", "imagej", "java", driven_macro},
                    .program_arguments = {0, 2, 3}};
    const Names names = value_names(fields);
    command.argv.insert(command.argv.end(), names.begin(), names.end());

    Plan result = driver_plan(fields, embedded::driver);
    result.commands = {with_virtual_display(std::move(command))};

    result.outputs.push_back({"results", "tenon-results.csv", ContentKind::file});
    if (fields.contains("measure")) {
        result.outputs.push_back({"mask", "mask.png", ContentKind::file});
        result.outputs.push_back({"outlines", "outlines.png", ContentKind::file});
    }
    add_declared_outputs(result, fields);
    return result;
}

FoundSources sources(const SourcesRequest& request) {
    FoundSources found;
    if (const json::value* macro = request.parameters.if_contains("macro")) {
        IncludeSearch search(request, std::string(macro->as_string()));
        driven_macros(search, request.parameters, "");
        found = search.found();
    }

    found.value_names = value_names(request.parameters);
    return found;
}

/// ImageJ fills up a TIFF file that is cut short with black.
void require_whole_tiff(const Path& location) {
    const std::string name = location.filename().string();
    if (boost::iends_with(name, ".tif") || boost::iends_with(name, ".tiff")) {
        require_whole_source(name, [&] { read_tiff_pages(MappedFile(location).bytes()); });
    }
}

void require_whole_images(const Path& location) {
    if (status_of(location).is_directory()) {
        for (const DirectoryEntry& entry : list_directory(location)) {
            if (entry.type != FileType::directory) {
                require_whole_tiff(location / entry.name);
            }
        }
    } else {
        require_whole_tiff(location);
    }
}

std::string opening_statement(const StepRequest& request) {
    std::string opening = "setBatchMode(true); ";

    if (const json::value* image = request.parameters.if_contains("image")) {
        const Path location = request.directory / std::string(image->as_string());
        require_whole_images(location);

        const char* opener = status_of(location).is_directory() ? "File.openSequence" : "open";
        opening += fmt::format("{0}({1}); eval({2}, {1}); ", opener, macro_constant(*image),
                               macro_constant(image_test));
    }
    return opening;
}

void prepare(const StepRequest& request) {
    const std::string opening = opening_statement(request);

    if (const json::value* measure = request.parameters.if_contains("measure")) {
        write_new_file(request.directory / driven_macro,
                       measuring_macro(measure->as_object(), opening));
        return;
    }

    IncludeSearch search(request, std::string(request.parameters.at("macro").as_string()));
    for (const auto& [name, text] : driven_macros(search, request.parameters, opening)) {
        write_new_file(request.directory / name, text);
    }
}

Diagnosis diagnose(const CheckRequest& request) {
    Diagnosis diagnosis = diagnose_driver(request);
    if (diagnosis.message.find("jdk.compiler") != std::string::npos) {
        diagnosis.message += "\nthis route needs a JDK: install the package default-jdk-headless";
    }
    return diagnosis;
}

Verdict check(const CheckRequest& request) {
    return with_csv_lengths(request, with_format_checks(request, judge_driver_report(request)));
}

RouteDeclaration declaration() {
    return {
        .route = "tenon.imagej/1",
        .provider = "imagej",
        .summary = "Runs an ImageJ macro, or counts and measures particles.",
        .application =
            ApplicationDeclaration{
                .name = "imagej",
                .programs = {"imagej", "ImageJ"},
                .version_arguments = {"--", "-eval", R"(print("ImageJ "+getVersion()))", "-batch"},
                .version_pattern = R"(ImageJ (\d\.\w+))",
                .package = "imagej"},
        .outputs = {{"results", "ImageJ's results table, as CSV."},
                    {"mask", "With `measure`: the particles that count in white, as PNG."},
                    {"outlines", "With `measure`: the image with the particles' outlines, as PNG."},
                    {"<name>", "Each file or directory that `outputs` names."}},
        .values = {{"<variable>", "Each variable that `values` names."},
                   {"count", "With `measure`: the particles that count."},
                   {"total_area", "With `measure`: of the particles, in the image's unit squared."},
                   {"mean_area", "With `measure`: of the particles. Null if there is none."},
                   {"area_fraction",
                    "With `measure`: the particles' share of the image, from 0 to 1."},
                   {"threshold",
                    "With `measure`: the lowest and the highest value of an object's pixels."},
                   {"unit", "With `measure`: of the image's lengths."},
                   {"width", "With `measure`: of the image, in pixels."},
                   {"height", "With `measure`: of the image, in pixels."}},
        .example = embedded::example};
}

Adaptor adaptor() {
    return {.declaration = declaration(),
            .schema = std::string(embedded::schema_json),
            .plan = plan,
            .sources = sources,
            .prepare = prepare,
            .diagnose = diagnose,
            .check = check,
            .retained_inputs = digest_retained_inputs};
}

}  // namespace
}  // namespace tenon::imagej

TENON_PLUGIN("imagej", "1.0", tenon::imagej::adaptor())
