#include "tenon/host/route_report.hpp"

#include <fmt/format.h>

#include "tenon/host/schema_fields.hpp"
#include "tenon/host/snapshots.hpp"
#include "tenon/workflow/workflow.hpp"

namespace tenon::host {
namespace {

RouteInfo route_info(const registry::Registry& registry, const registry::Route& route) {
    return {.route = route.name(),
            .provider = route.provider(),
            .summary = route.description().summary,
            .plugin = route.plugin().path,
            .plugin_version = route.plugin().version,
            .has_schema = route.description().schema.has_value(),
            .retained_inputs = route.has_hook("retainedInputs"),
            .hides = registry.hidden_by(route)};
}

RouteReport report_workflow() {
    RouteReport report;
    report.route = registry::workflow_version;
    report.provider = workflow_provider;
    report.summary = "Nodes of any routes, connected by expressions";
    report.has_schema = true;
    report.fields = schema_fields(workflow::workflow_schema({}));
    return report;
}

}  // namespace

RouteList list_routes(const Host& host) {
    RouteList list{.faults = host.registry().faults()};
    for (const registry::Route* route : host.registry().routes()) {
        list.routes.push_back(route_info(host.registry(), *route));
    }
    return list;
}

RouteReport report_route(const Host& host, const std::string& route) {
    if (route == registry::workflow_version) {
        return report_workflow();
    }

    const registry::Route& found = host.registry().require(route);
    const registry::RouteDescription& description = found.description();

    RouteReport report;
    static_cast<RouteInfo&>(report) = route_info(host.registry(), found);
    report.application = description.application;
    report.outputs = description.outputs;
    report.values = description.values;
    report.example = description.example;
    if (const registry::Schema* schema = found.schema()) {
        report.fields = schema_fields(schema->document());
    }
    return report;
}

store::Capture route_schema(const Host& host, const std::string& route, bool expanded) {
    if (route == registry::workflow_version) {
        if (expanded) {
            throw Error("NO_SCHEMA", "a workflow has no expanded schema",
                        "each of its nodes has that of its route");
        }
        return {.provider = workflow_provider,
                .document_version = route,
                .authored = true,
                .schema = workflow::workflow_schema(host.registry().routes())};
    }

    const registry::Route& found = host.registry().require(route);
    if (found.schema() == nullptr) {
        throw Error("NO_SCHEMA", fmt::format("the route {} declares no schema", route));
    }
    return {.provider = found.provider(),
            .document_version = route,
            .authored = !expanded,
            .schema = expanded ? found.schema()->document() : *workflow::standalone_schema(found)};
}

}  // namespace tenon::host
