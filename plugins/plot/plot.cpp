// tenon.plot/1: rows as a line plot, a scatter plot, a histogram or a heat map.

#include <fmt/format.h>

#include "embedded.hpp"
#include "figure.hpp"
#include "svg.hpp"
#include "tenon/sdk/adaptor/linked_files.hpp"
#include "tenon/sdk/plugin.hpp"
#include "tenon/sdk/rows.hpp"

namespace tenon::plot {
namespace {

constexpr const char* output_name = "plot";
constexpr const char* output_path = "plot.svg";
constexpr const char* points_value = "points";
constexpr const char* left_out_value = "left_out";

Plan plan(const PlanRequest& request) {
    // For its refusals, which need no rows.
    read_plot_fields(request.parameters);
    return {.outputs = {{output_name, output_path, ContentKind::file, "image/svg+xml"}},
            .has_values = true};
}

FoundSources sources(const SourcesRequest& request) {
    if (const auto rows = Rows::read_if_known(request.parameters, request.inputs)) {
        make_chart(request.parameters, *rows);
    }
    return {.value_names = std::vector<std::string>{points_value, left_out_value}};
}

void execute(const StepRequest& request) {
    const Rows rows = Rows::read(request.parameters, request.inputs);
    write_step_file(request.directory, output_path,
                    draw_figure(make_chart(request.parameters, rows)));
}

/// It does not draw the plot again, so an old run still verifies after the look has changed.
Verdict check(const CheckRequest& request) {
    const Chart chart =
        make_chart(request.parameters, Rows::read(request.parameters, request.inputs));

    Check intact{.name = output_name,
                 .passed = is_intact_svg(read_file(request.output(output_name)))};
    if (!intact.passed) {
        intact.message = fmt::format("{} was changed or cut short after it was drawn", output_path);
    }
    return {.checks = {intact},
            .values = {{points_value, chart.points}, {left_out_value, chart.left_out}}};
}

RouteDeclaration declaration() {
    return {.route = "tenon.plot/1",
            .provider = "plot",
            .summary = "Draws rows as a line plot, a scatter plot, a histogram or a heat map",
            .outputs = {{output_name, "The plot, as SVG"}},
            .values = {{points_value, "How many points, samples or cells were drawn"},
                       {left_out_value, "How many were left out for an empty cell"}},
            .example = embedded::example};
}

Adaptor adaptor() {
    return {.declaration = declaration(),
            .schema = with_rows_fields(embedded::schema_json),
            .plan = plan,
            .sources = sources,
            .execute = execute,
            .check = check,
            .retained_inputs = digest_retained_inputs};
}

}  // namespace
}  // namespace tenon::plot

TENON_PLUGIN("plot", "1.0", tenon::plot::adaptor())
