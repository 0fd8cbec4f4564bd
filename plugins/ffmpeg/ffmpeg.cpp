// tenon.ffmpeg/1: one call of FFmpeg, with any inputs and one result.

#include <fmt/format.h>

#include "check.hpp"
#include "embedded.hpp"
#include "encoding.hpp"
#include "endless.hpp"
#include "filters.hpp"
#include "inputs.hpp"
#include "streams.hpp"
#include "tenon/sdk/adaptor/fonts.hpp"
#include "tenon/sdk/adaptor/formats/media_verdict.hpp"
#include "tenon/sdk/adaptor/formats/native_file.hpp"
#include "tenon/sdk/adaptor/result_name.hpp"
#include "tenon/sdk/adaptor/words.hpp"
#include "tenon/sdk/directory.hpp"
#include "tenon/sdk/plugin.hpp"

namespace tenon::ffmpeg {
namespace {

std::string_view filters_of(const json::object& fields) {
    return fields.contains("filters") ? std::string_view(fields.at("filters").as_string()) : "";
}

std::string graph_of(const json::object& fields) {
    return graph_with_parameters(filters_of(fields), fields.at("parameters").as_object());
}

bool writes_media(const json::object& fields) {
    return fields.at("format") != "none";
}

void require_end(const json::object& fields, const std::string& graph) {
    const bool is_one_picture = is_listed(fields.at("format").as_string(), picture_formats) &&
                                fields.at("sequence") == false;
    const bool ends_with_input =
        fields.at("shortest") == true && (fields.contains("media") || fields.contains("frames"));
    if (is_one_picture || ends_with_input || fields.contains("duration")) {
        return;
    }

    if (const std::string filter = endless_filter(graph); !filter.empty()) {
        refuse_parameter("/filters", fmt::format("{} never ends", filter), "give `duration`");
    }
}

Plan plan(const PlanRequest& request) {
    const json::object& fields = request.parameters;
    if (!fields.contains("media") && !fields.contains("frames") && !fields.contains("filters")) {
        refuse_parameter("", "there is nothing to encode", "give `media`, `frames` or `filters`");
    }

    std::vector<std::string> argv = {
        "ffmpeg",    "-nostdin", "-hide_banner",  "-nostats", "-loglevel", "repeat+level+info",
        "-progress", "pipe:1",   "-stats_period", "10"};
    const std::vector<std::string> inputs = input_arguments(fields);
    argv.insert(argv.end(), inputs.begin(), inputs.end());

    const std::string graph = graph_of(fields);
    require_end(fields, graph);
    if (!graph.empty()) {
        argv.insert(argv.end(), {"-filter_complex", graph});
    }

    const std::vector<std::string> output = output_arguments(fields);
    argv.insert(argv.end(), output.begin(), output.end());

    Plan result{.has_values = true};
    if (!font_uses(graph).empty()) {
        result.commands.push_back(font_check_command());
    }
    result.commands.push_back({.argv = std::move(argv)});

    if (writes_media(fields)) {
        const bool is_sequence = fields.at("sequence").as_bool();
        result.outputs = {{.name = "media",
                           .path = result_name(fields, result_extension(fields)),
                           .kind = is_sequence ? ContentKind::directory : ContentKind::file}};
    }
    return result;
}

FoundSources sources(const SourcesRequest& request) {
    FoundSources found = listed_media(request);
    found.value_names = declared_names(value_descriptions());
    return found;
}

void prepare_fonts(const StepRequest& request) {
    const std::string graph = graph_of(request.parameters);
    for (const std::string& font : font_files(graph)) {
        if (!is_present(Path(font).is_absolute() ? font : request.directory / font)) {
            refuse_parameter("/filters", fmt::format("the font file {} is missing", font),
                             "give it in `files`");
        }
    }

    if (const std::vector<FontUse> uses = font_uses(graph); !uses.empty()) {
        write_font_uses(request.directory, uses);
    }
}

void prepare(const StepRequest& request) {
    const json::object& fields = request.parameters;
    if (fields.at("damaged_input") == "fail") {
        require_uncut_inputs(request, damage_hint);
    }

    prepare_fonts(request);
    link_frames(request);
    write_concat_scripts(request);
    if (fields.at("sequence").as_bool()) {
        make_directory(request.directory / written_name(""));
    }
}

void execute(const StepRequest& request) {
    if (writes_media(request.parameters)) {
        name_result(request, result_extension(request.parameters));
    }
}

RouteDeclaration declaration() {
    return {.route = "tenon.ffmpeg/1",
            .provider = "ffmpeg",
            .summary = "Filters, encodes and measures video, sound and pictures with FFmpeg.",
            .application = ApplicationDeclaration{.name = "ffmpeg",
                                                  .programs = {"ffmpeg"},
                                                  .version_arguments = {"-version"},
                                                  .version_pattern = R"(ffmpeg version (\S+))",
                                                  .package = "ffmpeg"},
            .outputs = {{"media", "The result: a file, or with `sequence` a directory."}},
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
}  // namespace tenon::ffmpeg

TENON_PLUGIN("ffmpeg", "1.0", tenon::ffmpeg::adaptor())
