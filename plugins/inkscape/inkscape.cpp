// tenon.inkscape/1: edits a user's SVG as XML, and has Inkscape measure and export it.

#include "actions.hpp"
#include "check.hpp"
#include "drawing.hpp"
#include "embedded.hpp"
#include "links.hpp"
#include "tenon/sdk/adaptor/fonts.hpp"
#include "tenon/sdk/adaptor/formats/editable_xml.hpp"
#include "tenon/sdk/adaptor/formats/media_verdict.hpp"
#include "tenon/sdk/adaptor/result_name.hpp"
#include "tenon/sdk/plugin.hpp"
#include "tenon/sdk/record.hpp"
#include "text_fonts.hpp"

namespace tenon::inkscape {
namespace {

constexpr const char* edited_drawing = "tenon-drawing.svg";

std::vector<std::string> formats_of(const json::object& fields) {
    return from_json<std::vector<std::string>>(fields.at("formats"));
}

Plan plan(const PlanRequest& request) {
    const json::object& fields = request.parameters;

    // It dates a PDF, and 0 would be ignored.
    Plan result{.env = {{"SOURCE_DATE_EPOCH", "1"}}, .has_values = true};

    add_font_directory(result);
    if (fields.at("missing_fonts") == "fail") {
        result.commands.push_back(font_check_command());
    }
    result.commands.push_back(
        {.argv = {"inkscape", "--actions=" + actions_text(fields), edited_drawing}});

    for (const std::string& format : formats_of(fields)) {
        result.outputs.push_back(
            {.name = format, .path = result_name(fields, format), .kind = ContentKind::file});
    }
    return result;
}

pugi::xml_document filled_drawing(const ModelFile& file, const json::object& fields) {
    pugi::xml_document drawing = read_drawing(file);
    edit_drawing(drawing, file.name, fields);
    return drawing;
}

FoundSources sources(const SourcesRequest& request) {
    IncludeSearch search(request, std::string(request.parameters.at("drawing").as_string()));
    if (search.main().location) {
        pugi::xml_document drawing = filled_drawing(search.main(), request.parameters);
        follow_links(search, drawing, request.parameters, std::nullopt);
    }

    FoundSources found = search.found();
    found.value_names = {"width", "height", "extent", "bounds"};
    return found;
}

void prepare(const StepRequest& request) {
    require_uncut_inputs(request, "Inkscape would leave it out, or draw a part of it");

    IncludeSearch search(request, std::string(request.parameters.at("drawing").as_string()));
    pugi::xml_document drawing = filled_drawing(search.main(), request.parameters);
    const LinkedStyles styles =
        follow_links(search, drawing, request.parameters, request.directory);

    write_edited_xml(drawing, request.directory, edited_drawing);
    write_font_uses(request.directory, font_uses(drawing, styles.sheets), styles.fonts);
}

void execute(const StepRequest& request) {
    for (const std::string& format : formats_of(request.parameters)) {
        name_result(request, format);
    }
}

RouteDeclaration declaration() {
    return {
        .route = "tenon.inkscape/1",
        .provider = "inkscape",
        .summary = "Fills in an SVG drawing, measures its objects and exports it with Inkscape.",
        .application = ApplicationDeclaration{.name = "inkscape",
                                              .programs = {"inkscape"},
                                              .version_arguments = {"--version"},
                                              .version_pattern = R"(Inkscape (\d[\d.]*))",
                                              .package = "inkscape"},
        .outputs = {{"png", "The picture, if `formats` has it."},
                    {"svg", "The edited drawing, if `formats` has it."},
                    {"pdf", "The document, dated 1970, if `formats` has it."}},
        .values = {{"width", "Of the PNG, in pixels. Null without one."},
                   {"height", "Of the PNG, in pixels. Null without one."},
                   {"extent", "The box around all that is drawn, as in `bounds`."},
                   {"bounds",
                    "An id -> `x`, `y`, `width` and `height` of what it draws, strokes included, "
                    "in px (1/96 inch) from the top left of the page. Null if it draws nothing."}},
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
}  // namespace tenon::inkscape

TENON_PLUGIN("inkscape", "1.0", tenon::inkscape::adaptor())
