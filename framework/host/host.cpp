#include "tenon/host/host.hpp"

#include <boost/dll/runtime_symbol_info.hpp>
#include <boost/filesystem/operations.hpp>

#include "tenon/parallel/worker_pool.hpp"
#include "tenon/sdk/text.hpp"
#include "tenon_build.hpp"

namespace tenon::host {
namespace {

std::vector<Path> plugin_places(const std::vector<Path>& given, const Path& prefix) {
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

    places.push_back(prefix / build::plugin_directory);
    return places;
}

}  // namespace

Host::Host(HostOptions options)
    : options_(std::move(options)),
      prefix_(options_.prefix ? resolved_path(*options_.prefix)
                              : boost::dll::program_location().parent_path().parent_path()),
      worker_program_(prefix_ / build::worker),
      registry_(load_registry()) {}

registry::Registry Host::load_registry() const {
    parallel::WorkerPool workers(worker_program_, nullptr);
    return {plugin_places(options_.plugin_path, prefix_), workers};
}

}  // namespace tenon::host
