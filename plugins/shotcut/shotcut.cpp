// tenon.shotcut/1: renders a Shotcut project, or one made from a list of cuts, with melt.

#include "check.hpp"
#include "clips.hpp"
#include "consumer.hpp"
#include "cuts.hpp"
#include "embedded.hpp"
#include "lengths.hpp"
#include "project.hpp"
#include "properties.hpp"
#include "tenon/sdk/adaptor/fonts.hpp"
#include "tenon/sdk/adaptor/formats/editable_xml.hpp"
#include "tenon/sdk/adaptor/formats/media_verdict.hpp"
#include "tenon/sdk/adaptor/formats/native_file.hpp"
#include "tenon/sdk/adaptor/linked_files.hpp"
#include "tenon/sdk/adaptor/result_name.hpp"
#include "tenon/sdk/adaptor/words.hpp"
#include "tenon/sdk/adaptor/wrapped_command.hpp"
#include "tenon/sdk/plugin.hpp"

namespace tenon::shotcut {
namespace {

using Arguments = std::vector<std::string>;

constexpr const char* rendered_project = "tenon-render.mlt";

void add_range(Arguments& argv, const json::value& range) {
    if (range.at(0).to_number<int>() > range.at(1).to_number<int>()) {
        refuse_parameter("/range", "the last frame comes before the first");
    }
    argv.insert(argv.end(), {"in=" + option_text(range.at(0)), "out=" + option_text(range.at(1))});
}

/// The captions of a list of cuts are in a generic family.
bool checks_fonts(const json::object& fields) {
    return fields.contains("project") && fields.at("missing_fonts") == "fail";
}

Plan plan(const PlanRequest& request) {
    const json::object& fields = request.parameters;
    if (fields.contains("project") == fields.contains("cuts")) {
        refuse_parameter("", "give either `project` or `cuts`");
    }

    require_effective_encoding(fields);

    Arguments argv = {"melt", "-silent", rendered_project};
    if (const json::value* range = fields.if_contains("range")) {
        add_range(argv, *range);
    }

    const std::string_view format = fields.at("format").as_string();
    Plan result{.outputs = {{"video", result_name(fields, format), ContentKind::file},
                            {"project", result_name(fields, "mlt"), ContentKind::file}},
                .has_values = true};

    add_font_directory(result);
    if (checks_fonts(fields)) {
        result.commands.push_back(font_check_command());
    }

    // Without X, MLT leaves out whatever Qt draws.
    result.commands.push_back(with_virtual_display({.argv = std::move(argv)}));
    return result;
}

pugi::xml_document edited_project(IncludeSearch& search, const json::object& fields) {
    pugi::xml_document project = read_project(search.main());
    if (const json::value* properties = fields.if_contains("properties")) {
        set_properties(project, search.main().name, properties->as_object());
    }
    return project;
}

FoundSources sources(const SourcesRequest& request) {
    const json::object& fields = request.parameters;

    FoundSources found;
    if (fields.contains("cuts")) {
        project_of_cuts(fields);
        require_linked_swaps(fields, {});
    } else if (fields.contains("project")) {
        IncludeSearch search(request, option_text(fields.at("project")));
        if (search.main().location) {
            pugi::xml_document project = edited_project(search, fields);
            follow_clips(search, project, fields, std::nullopt);
        }
        found = search.found();
    }

    found.value_names = declared_names(media_value_descriptions());
    return found;
}

void prepare(const StepRequest& request) {
    const json::object& fields = request.parameters;
    require_uncut_inputs(request, "melt would repeat the last frame that it can read");

    pugi::xml_document project;
    if (fields.contains("cuts")) {
        project = project_of_cuts(fields);
    } else {
        IncludeSearch search(request, option_text(fields.at("project")));
        project = edited_project(search, fields);
        write_font_uses(request.directory,
                        follow_clips(search, project, fields, request.directory));
    }

    require_long_enough_clips(project, request.directory,
                              fields.contains("cuts") ? "/cuts" : "/project");
    write_edited_xml(project, request.directory, written_name("mlt"));

    adapt_for_melt(project, request.directory);
    add_consumer(project, fields);
    write_edited_xml(project, request.directory, rendered_project);
}

void execute(const StepRequest& request) {
    name_result(request, request.parameters.at("format").as_string());
    name_result(request, "mlt");
}

RouteDeclaration declaration() {
    return {.route = "tenon.shotcut/1",
            .provider = "shotcut",
            .summary = "Renders a Shotcut project or a list of cuts with melt.",
            .application = ApplicationDeclaration{.name = "melt",
                                                  .programs = {"melt", "melt-7", "mlt-melt"},
                                                  .version_arguments = {"-version"},
                                                  .version_pattern = R"(melt\S* (\d[\d.]*))",
                                                  .package = "melt"},
            .outputs = {{"video", "The rendered video."},
                        {"project", "The .mlt file of what was rendered, without its clips."}},
            .values = media_value_descriptions(),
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
}  // namespace tenon::shotcut

TENON_PLUGIN("shotcut", "1.0", tenon::shotcut::adaptor())
