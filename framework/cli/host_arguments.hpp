#pragma once

#include <string>
#include <vector>

#include "tenon/cli/command.hpp"
#include "tenon/host/host.hpp"

namespace tenon::cli {

/// --plugin-path and --application, which every command that needs plugins takes.
class HostArguments {
public:
    void declare(Arguments& arguments);

    /// Puts a place in front of those that the user gave.
    void search_first(const std::string& place) {
        plugin_path_.insert(plugin_path_.begin(), place);
    }

    /// Throws BAD_USAGE.
    host::Host load() const;

private:
    std::vector<std::string> plugin_path_;
    std::vector<std::string> applications_;
};

/// The two sides of an option's "name=value". Throws BAD_USAGE.
std::pair<std::string, std::string> split_assignment(std::string_view option,
                                                     const std::string& text);

}  // namespace tenon::cli
