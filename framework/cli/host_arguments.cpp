#include "tenon/cli/host_arguments.hpp"

#include <fmt/format.h>

namespace tenon::cli {

void HostArguments::declare(Arguments& arguments) {
    arguments.add("--plugin-path", plugin_path_, "A further directory of plugins, or one plugin");
    arguments.add("--application", applications_,
                  "PROVIDER=PATH: the copy of an application to use");
}

host::Host HostArguments::load() const {
    host::HostOptions options{.plugin_path = {plugin_path_.begin(), plugin_path_.end()}};
    for (const std::string& choice : applications_) {
        const auto [provider, path] = split_assignment("--application", choice);
        options.applications[provider] = path;
    }

    host::Host host(std::move(options));

    // A misspelt provider would quietly run the wrong copy.
    std::vector<std::string> providers;
    for (const registry::Route* route : host.registry().routes()) {
        if (route->description().application) {
            providers.push_back(route->provider());
        }
    }
    for (const auto& [provider, path] : host.applications()) {
        if (std::ranges::find(providers, provider) == providers.end()) {
            throw Error("BAD_USAGE",
                        fmt::format("--application: no plugin has an application '{}'", provider),
                        choices_hint(provider, providers));
        }
    }
    return host;
}

std::pair<std::string, std::string> split_assignment(std::string_view option,
                                                     const std::string& text) {
    const std::size_t equals = text.find('=');
    if (equals == 0 || equals == std::string::npos || equals + 1 == text.size()) {
        throw Error("BAD_USAGE", fmt::format("{} takes name=value, not '{}'", option, text));
    }
    return {text.substr(0, equals), text.substr(equals + 1)};
}

}  // namespace tenon::cli
