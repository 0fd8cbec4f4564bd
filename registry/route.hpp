#pragma once

#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "tenon/registry/schema.hpp"
#include "tenon/sdk/protocol.hpp"

namespace tenon::registry {

/// The version of a workflow document. No plugin may declare it.
constexpr std::string_view workflow_version = "tenon.workflow/1";

/// All that loading a plugin tells of one of its routes.
struct RouteDescription : RouteDeclaration {
    std::vector<std::string> hooks;
    std::optional<std::string> schema;  ///< JSON text. Absent for a legacy route.
    std::optional<Fault> fault;         ///< Why the route cannot be used.
};

BOOST_DESCRIBE_STRUCT(RouteDescription, (RouteDeclaration), (hooks, schema, fault))

struct PluginDescription {
    Digest sha256;
    std::string name;
    std::string version;
    std::vector<RouteDescription> routes;
};

BOOST_DESCRIBE_STRUCT(PluginDescription, (), (sha256, name, version, routes))

/// The library that a route comes from.
struct PluginFile {
    Path path;
    Digest sha256;
    std::string name;
    std::string version;
};

/// A route that a plugin offers. Safe to use from many threads.
class Route {
public:
    Route(RouteDescription description, PluginFile plugin)
        : description_(std::move(description)), plugin_(std::move(plugin)) {}

    const std::string& name() const { return description_.route; }

    const std::string& provider() const { return description_.provider; }

    const RouteDescription& description() const { return description_; }

    const PluginFile& plugin() const { return plugin_; }

    bool has_hook(std::string_view hook) const;

    /// The expanded schema, compiled on first use. Null for a legacy route.
    const Schema* schema() const;

private:
    RouteDescription description_;
    PluginFile plugin_;
    mutable std::once_flag compiled_;
    mutable std::optional<Schema> schema_;
};

/// Compiles a route's schema and checks that it names the route. Throws INVALID_SCHEMA.
Schema compile_route_schema(std::string_view route, std::string_view text);

}  // namespace tenon::registry
