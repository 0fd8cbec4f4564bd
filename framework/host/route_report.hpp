#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "tenon/host/host.hpp"
#include "tenon/store/store.hpp"

// What the registry offers. Where a route is named, "tenon.workflow/1" will do too, and one that is
// unknown or unusable throws what `Registry::require` does.

namespace tenon::host {

struct RouteInfo {
    std::string route;
    std::string provider;
    std::string summary;
    Path plugin;
    std::string plugin_version;
    bool has_schema = false;
    bool retained_inputs = false;
    std::vector<Path> hides;  ///< The libraries in later places that also offer it.
};

BOOST_DESCRIBE_STRUCT(RouteInfo, (),
                      (route, provider, summary, plugin, plugin_version, has_schema,
                       retained_inputs, hides))

struct RouteList {
    std::vector<RouteInfo> routes;
    std::vector<Fault> faults;  ///< Of the plugins and routes that cannot be used.
};

BOOST_DESCRIBE_STRUCT(RouteList, (), (routes, faults))

RouteList list_routes(const Host& host);

struct FieldInfo {
    std::string name;       ///< Nested ones as "a.b", "a[].b" and "a.<name>.b".
    std::string type;       ///< In words: "text", "list | file".
    std::string entries;    ///< The type of what a list or a map holds, if the schema tells.
    std::string range;      ///< Of a number, in words: "1 to 64".
    bool required = false;  ///< Wherever the map that holds it is given.
    std::optional<json::value> default_;
    std::string description;
};

BOOST_DESCRIBE_STRUCT(FieldInfo, (), (name, type, entries, range, required, default_, description))

struct RouteReport : RouteInfo {
    std::optional<ApplicationDeclaration> application;
    std::vector<FieldInfo> fields;
    std::map<std::string, std::string> outputs;
    std::map<std::string, std::string> values;
    std::map<std::string, std::string> example;  ///< File name -> text.
};

BOOST_DESCRIBE_STRUCT(RouteReport, (RouteInfo), (application, fields, outputs, values, example))

RouteReport report_route(const Host& host, const std::string& route);

/// The schema of what users write, or with `expanded` that of the literal fields. That of workflows
/// covers every usable route. Throws NO_SCHEMA where there is none.
store::Capture route_schema(const Host& host, const std::string& route, bool expanded);

}  // namespace tenon::host
