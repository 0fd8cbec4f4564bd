#pragma once

#include <string>
#include <vector>

#include "tenon/host/host.hpp"

namespace tenon::host {

struct PluginProject {
    Path directory;
    std::string route;
    std::vector<std::string> files;
};

BOOST_DESCRIBE_STRUCT(PluginProject, (), (directory, route, files))

/// Writes a working plugin with the route "<name>/1", whose build finds the host's installation.
/// Throws BAD_USAGE, having written nothing, for a name that cannot be used or a directory that
/// holds something.
PluginProject make_plugin_project(const Host& host, const std::string& name, const Path& directory);

/// Makes the directory, with its parents. Throws BAD_USAGE if it exists and is not an empty one.
Path claim_empty_directory(const Path& directory);

}  // namespace tenon::host
