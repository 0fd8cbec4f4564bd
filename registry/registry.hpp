#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "tenon/registry/route_caller.hpp"

namespace tenon::registry {

/// The routes of all plugins found. Safe to read from many threads.
class Registry {
public:
    /// `places` are directories or single libraries, and the earlier one wins. A plugin or a route
    /// that cannot be used becomes one of `faults()`, and the rest still work.
    Registry(const std::vector<Path>& places, RouteCaller& caller);

    /// Null if there is no such route, or it cannot be used.
    const Route* find(std::string_view route) const;

    /// Throws UNKNOWN_ROUTE with a hint, or the fault that makes the route unusable.
    const Route& require(std::string_view route) const;

    /// The usable routes, by name.
    std::vector<const Route*> routes() const;

    /// The libraries in later places that also offer a route.
    std::vector<Path> hidden_by(const Route& route) const;

    const std::vector<Fault>& faults() const { return faults_; }

private:
    struct Entry {
        std::unique_ptr<Route> route;
        std::size_t place = 0;
        std::optional<Fault> fault;
        std::vector<Path> hidden;
    };

    void add_plugin(const Path& library, std::size_t place, PluginDescription plugin);

    std::map<std::string, Entry, std::less<>> entries_;
    std::vector<Fault> faults_;
};

}  // namespace tenon::registry
