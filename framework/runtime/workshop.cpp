#include "tenon/runtime/workshop.hpp"

#include <sys/stat.h>

#include <fmt/format.h>

#include "tenon/cache/programs.hpp"
#include "tenon/sdk/directory.hpp"

namespace tenon::runtime {

std::vector<std::string> environment_list(const Environment& environment) {
    std::vector<std::string> list;
    list.reserve(environment.size());
    for (const auto& [name, value] : environment) {
        list.push_back(fmt::format("{}={}", name, value));
    }
    return list;
}

Workshop::Workshop(int channel, Path private_directory)
    : private_directory_(std::move(private_directory)),
      watchdog_(channel),
      supervisor_(channel, watchdog_) {
    watchdog_.set_scratch({private_directory_});
}

const registry::LoadedPlugin& Workshop::plugin(const Path& library) {
    auto loaded = plugins_.find(library);
    if (loaded == plugins_.end()) {
        const Watchdog::Deadline deadline(watchdog_, planning_limit());
        loaded = plugins_.emplace(library, registry::LoadedPlugin(library)).first;
    }
    return loaded->second;
}

const registry::LoadedPlugin& Workshop::plugin(const RouteAddress& address) {
    const registry::LoadedPlugin& loaded = plugin(address.library);
    if (loaded.sha256() != address.sha256) {
        throw Error(Fault{.code = "PLUGIN_CHANGED",
                          .message = fmt::format("the plugin {} changed while Tenon was using it",
                                                 address.library.string()),
                          .hint = "run the command again",
                          .path = address.library.string()});
    }
    return loaded;
}

Observer* Workshop::observer() {
    if (!observer_ && observer_refusal_.empty()) {
        try {
            observer_ = std::make_unique<Observer>();
        } catch (const Error& error) {
            observer_refusal_ = error.what();
        }
    }
    return observer_.get();
}

Environment Workshop::clean_environment() {
    Environment environment = {
        {"LC_ALL", "C.UTF-8"}, {"TZ", "UTC"}, {"PATH", cache::step_search_path()}};
    if (std::optional<std::string> libraries = cache::environment_value("LD_LIBRARY_PATH")) {
        environment["LD_LIBRARY_PATH"] = std::move(*libraries);
    }

    // Its name cannot be guessed, and nobody else may enter it.
    if (!is_present(private_directory_) && ::mkdir(private_directory_.c_str(), S_IRWXU) != 0) {
        throw_system_error("create", private_directory_.string());
    }

    for (const auto& [variable, name] : {std::pair("HOME", "home"), std::pair("TMPDIR", "tmp")}) {
        const Path directory = private_directory_ / name;
        directories_.clear(directory);
        environment[variable] = directory.string();
    }
    return environment;
}

}  // namespace tenon::runtime
