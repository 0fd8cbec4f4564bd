#include "tenon/host/host.hpp"

#include <boost/dll/runtime_symbol_info.hpp>
#include <boost/filesystem/operations.hpp>
#include <fmt/format.h>

#include "tenon/parallel/worker_pool.hpp"
#include "tenon/sdk/text.hpp"
#include "tenon_build.hpp"

namespace tenon::host {
namespace {

Path chosen_prefix(const std::optional<Path>& given, std::string_view built_prefix) {
    if (given) {
        return resolved_path(*given);
    }
    if (built_prefix.empty()) {
        return boost::dll::program_location().parent_path().parent_path();
    }

    const std::string moved = cache::environment_value("TENON_PREFIX").value_or("");
    return resolved_path(moved.empty() ? std::string(built_prefix) : moved);
}

Path worker_in(const Path& prefix, bool is_embedded) {
    Path worker = prefix / build::worker;
    if (!is_present(worker)) {
        throw Error(Fault{.code = "NOT_INSTALLED",
                          .message = fmt::format("Tenon is not installed in {}: there is no {}",
                                                 prefix.string(), build::worker),
                          .hint = is_embedded
                                      ? "set TENON_PREFIX, or HostOptions::prefix, to where it is"
                                      : "move the whole prefix, or link to its bin/tenon",
                          .path = worker.string()});
    }
    return worker;
}

std::vector<Path> plugin_places(const std::vector<Path>& given, const Path& installed) {
    std::vector<Path> places;
    for (const Path& place : given) {
        if (!is_present(place)) {
            throw Error("BAD_USAGE", "the plugin path " + place.string() + " does not exist");
        }
        places.push_back(resolved_path(place));
    }

    // An empty entry would mean the working directory, where anyone may have put a library.
    const std::string listed = cache::environment_value("TENON_PLUGIN_PATH").value_or("");
    for (const std::string_view place : split(listed, ':')) {
        if (!place.empty()) {
            places.push_back(resolved_path(std::string(place)));
        }
    }

    if (const std::optional<Path> data = cache::user_directory("XDG_DATA_HOME", ".local/share")) {
        if (is_present(*data / "tenon/plugins")) {
            places.push_back(*data / "tenon/plugins");
        }
    }

    places.push_back(installed);
    return places;
}

}  // namespace

Host::Host(HostOptions options, std::string_view built_prefix)
    : options_(std::move(options)),
      prefix_(chosen_prefix(options_.prefix, built_prefix)),
      worker_program_(worker_in(prefix_, !built_prefix.empty())),
      registry_(load_registry()) {}

Path Host::installed_plugins() const {
    return prefix_ / build::plugin_directory;
}

registry::Registry Host::load_registry() const {
    parallel::WorkerPool workers(worker_program_, nullptr);
    return {plugin_places(options_.plugin_path, installed_plugins()), workers};
}

}  // namespace tenon::host
