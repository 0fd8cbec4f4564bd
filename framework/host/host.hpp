#pragma once

#include <optional>
#include <vector>

#include "tenon/cache/programs.hpp"
#include "tenon/registry/registry.hpp"

namespace tenon::host {

struct HostOptions {
    /// Directories or single libraries, searched before TENON_PLUGIN_PATH, the user's data
    /// directory and the installed plugins.
    std::vector<Path> plugin_path;
    cache::ApplicationPaths applications;
    /// Where Tenon is installed. By default, the folder above this program's.
    std::optional<Path> prefix;
};

/// An installation of Tenon with the plugins that it found: what every operation starts from.
/// Safe to use from many threads.
class Host {
public:
    /// Loads the registry. A plugin that cannot be used is one of `registry().faults()`.
    explicit Host(HostOptions options = {});

    const registry::Registry& registry() const { return registry_; }

    const cache::ApplicationPaths& applications() const { return options_.applications; }

    const Path& worker_program() const { return worker_program_; }

private:
    registry::Registry load_registry() const;

    HostOptions options_;
    Path prefix_;
    Path worker_program_;
    registry::Registry registry_;
};

}  // namespace tenon::host
