// tenon.table/1: rows as a CSV file, and each column as a value.

#include "tenon/sdk/table.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "embedded.hpp"
#include "tenon/sdk/adaptor/linked_files.hpp"
#include "tenon/sdk/plugin.hpp"
#include "tenon/sdk/record.hpp"
#include "tenon/sdk/rows.hpp"

namespace tenon::table {
namespace {

constexpr const char* output_name = "table";
constexpr const char* output_path = "table.csv";

std::optional<std::vector<std::string>> listed_columns(const json::object& parameters) {
    const json::value* listed = parameters.if_contains("columns");
    if (listed == nullptr) {
        return std::nullopt;
    }
    return from_json<std::vector<std::string>>(*listed);
}

std::vector<std::string> kept_columns(const json::object& parameters, const Rows& rows) {
    const auto listed = listed_columns(parameters);
    if (!listed) {
        return rows.columns();
    }
    for (std::size_t index = 0; index < listed->size(); ++index) {
        rows.require_column((*listed)[index], fmt::format("/columns/{}", index));
    }
    return *listed;
}

Plan plan(const PlanRequest& /*request*/) {
    return {.outputs = {{output_name, output_path, ContentKind::file, "text/csv"}},
            .has_values = true};
}

FoundSources sources(const SourcesRequest& request) {
    if (const auto rows = Rows::read_if_known(request.parameters, request.inputs)) {
        return {.value_names = kept_columns(request.parameters, *rows)};
    }
    return {.value_names = listed_columns(request.parameters)};
}

void execute(const StepRequest& request) {
    const Rows rows = Rows::read(request.parameters, request.inputs);
    write_step_file(request.directory, output_path,
                    csv_text(kept_columns(request.parameters, rows), rows.maps()));
}

Check compare_output(const Path& output, std::string_view expected) {
    const std::string found = read_file(output);
    if (found == expected) {
        return {.name = output_name, .passed = true};
    }

    const auto difference = std::ranges::mismatch(found, expected).in1;
    return {.name = output_name,
            .message = fmt::format("line {} of {} is not what the rows give",
                                   std::count(found.begin(), difference, '\n') + 1, output_path)};
}

/// The values come from the rows, since CSV cannot tell the text "1" from the number.
Verdict check(const CheckRequest& request) {
    const Rows rows = Rows::read(request.parameters, request.inputs);
    const std::vector<std::string> columns = kept_columns(request.parameters, rows);

    Verdict verdict{
        .checks = {compare_output(request.output(output_name), csv_text(columns, rows.maps()))}};
    for (const std::string& column : columns) {
        json::array& cells = verdict.values[column].emplace_array();
        for (std::size_t row = 0; row < rows.size(); ++row) {
            cells.push_back(rows.cell(row, column));
        }
    }
    return verdict;
}

RouteDeclaration declaration() {
    return {.route = "tenon.table/1",
            .provider = "table",
            .summary = "Writes rows as a CSV table, and gives each column as a value",
            .outputs = {{output_name, "The table, as CSV"}},
            .values = {{"<column>", "The cells of each column, as a list"}},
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
}  // namespace tenon::table

TENON_PLUGIN("table", "1.0", tenon::table::adaptor())
