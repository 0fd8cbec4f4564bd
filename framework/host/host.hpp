#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "tenon/cache/programs.hpp"
#include "tenon/registry/registry.hpp"

// The CMake target Tenon::host defines it, as the prefix that the program is built against.
#ifndef TENON_BUILT_PREFIX
#define TENON_BUILT_PREFIX ""
#endif

namespace tenon::host {

struct HostOptions {
    /// Directories or single libraries, searched before TENON_PLUGIN_PATH, the user's data
    /// directory and the installed plugins.
    std::vector<Path> plugin_path;
    cache::ApplicationPaths applications;
    /// Where Tenon is installed. For a program that links Tenon::host, the default is TENON_PREFIX
    /// or else the prefix that it was built against; for any other, the folder above its own.
    std::optional<Path> prefix;
};

/// An installation of Tenon with the plugins that it found: what every operation starts from.
/// Safe to use from many threads.
class Host {
public:
    /// Loads the registry. A plugin that cannot be used is one of `registry().faults()`. Throws
    /// NOT_INSTALLED if the prefix has no worker. Never pass `built_prefix`: its default is how
    /// the caller's build reaches the library.
    explicit Host(HostOptions options = {}, std::string_view built_prefix = TENON_BUILT_PREFIX);

    const registry::Registry& registry() const { return registry_; }

    const cache::ApplicationPaths& applications() const { return options_.applications; }

    const Path& prefix() const { return prefix_; }

    Path installed_plugins() const;

    const Path& worker_program() const { return worker_program_; }

private:
    registry::Registry load_registry() const;

    HostOptions options_;
    Path prefix_;
    Path worker_program_;
    registry::Registry registry_;
};

}  // namespace tenon::host
