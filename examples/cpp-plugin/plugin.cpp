// sorter/1: sorts the lines of a file, with `sort` as its application.

#include "tenon/sdk/plugin.hpp"

#include <algorithm>

#include "embedded.hpp"
#include "tenon/sdk/text.hpp"

namespace {

/// A file field holds the name under which the host stages that file.
std::string text_file(const tenon::json::object& fields) {
    return std::string(fields.at("text").as_string());
}

tenon::Plan plan(const tenon::PlanRequest& request) {
    tenon::Command sort{.argv = {"sort", "--output=sorted.out"}};
    if (request.parameters.at("reverse").as_bool()) {
        sort.argv.emplace_back("--reverse");
    }
    sort.input = text_file(request.parameters);

    return {.commands = {sort},
            .outputs = {{.name = "sorted", .path = "sorted.out", .media_type = "text/plain"}},
            .has_values = true};
}

/// An exit status of 0 proves little, so this reads what the application left.
tenon::Verdict check(const tenon::CheckRequest& request) {
    const std::string given = tenon::read_file(request.input(text_file(request.parameters)));
    const std::string sorted = tenon::read_file(request.output("sorted"));

    auto expected = tenon::split_lines(given);
    auto found = tenon::split_lines(sorted);
    std::ranges::sort(expected);
    std::ranges::sort(found);

    tenon::Check lines{.name = "lines", .passed = found == expected};
    if (!lines.passed) {
        lines.message = "the output does not have the lines of the text";
    }
    return {.checks = {lines}, .values = {{"lines", found.size()}}};
}

tenon::RouteDeclaration declaration() {
    return {.route = "sorter/1",
            .provider = "sorter",
            .summary = "Sorts the lines of a file",
            .application = {{.name = "sort",
                             .programs = {"sort"},
                             .version_arguments = {"--version"},
                             .version_pattern = R"((\d+\.\d+))",
                             .package = "coreutils"}},
            .outputs = {{"sorted", "The lines, in order"}},
            .values = {{"lines", "How many there are"}},
            .example = tenon::embedded::example};
}

tenon::Adaptor adaptor() {
    return {.declaration = declaration(),
            .schema = std::string(tenon::embedded::schema_json),
            .plan = plan,
            .check = check,
            .retained_inputs = tenon::digest_retained_inputs};
}

}  // namespace

TENON_PLUGIN("sorter", "0.1", adaptor())
