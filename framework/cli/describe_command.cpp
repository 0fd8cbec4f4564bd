#include <fmt/format.h>

#include "tenon/cli/host_arguments.hpp"
#include "tenon/cli/listing.hpp"
#include "tenon/host/route_report.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::cli {
namespace {

void show_field(const Console& console, const host::FieldInfo& field) {
    std::string heading = fmt::format("  {}: {}", field.name, field.type);
    if (!field.range.empty()) {
        heading += ", " + field.range;
    }
    if (field.required) {
        heading += " (required)";
    }
    if (field.default_) {
        heading += fmt::format(" (default {})", compact_json(*field.default_));
    }

    console.line(heading);
    if (!field.description.empty()) {
        console.line("      " + field.description);
    }
}

Rows described_rows(const std::map<std::string, std::string>& descriptions) {
    Rows rows;
    for (const auto& [name, description] : descriptions) {
        rows.push_back({name, description});
    }
    return rows;
}

Rows origin_rows(const host::RouteReport& report) {
    Rows rows;
    if (!report.plugin.empty()) {
        rows.push_back({"plugin", fmt::format("{} (version {})", report.plugin.string(),
                                              report.plugin_version)});
    }
    if (report.application) {
        rows.push_back({"application", fmt::format("{} (package {})", report.application->name,
                                                   report.application->package)});
    }
    return rows;
}

void show_route(const Console& console, const host::RouteReport& report) {
    console.line(fmt::format("{}: {}", report.route, report.summary));
    console.table(origin_rows(report));

    console.line();
    console.line(report.has_schema ? "fields" : "it declares no schema, so it is never cached");
    for (const host::FieldInfo& field : report.fields) {
        show_field(console, field);
    }

    show_section(console, "outputs", described_rows(report.outputs));
    show_section(console, "values", described_rows(report.values));

    for (const auto& [name, text] : report.example) {
        console.line();
        console.line(name);
        for (const std::string_view line : split_lines(text)) {
            console.line(line.empty() ? "" : fmt::format("  {}", line));
        }
    }
}

class DescribeCommand : public Command {
public:
    DescribeCommand() : Command("describe", "Show a route's fields, outputs, values and example") {}

    void declare(Arguments& arguments) override {
        arguments.add("ROUTE", route_, "Such as tenon.command/1");
        host_.declare(arguments);
    }

    int run(Console& console) override {
        console.present(host::report_route(host_.load(), route_), show_route);
        return exit_done;
    }

private:
    std::string route_;
    HostArguments host_;
};

}  // namespace

void add_describe_command(Commands& commands) {
    commands.push_back(std::make_unique<DescribeCommand>());
}

}  // namespace tenon::cli
