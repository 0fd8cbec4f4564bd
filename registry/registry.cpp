#include "tenon/registry/registry.hpp"

#include <set>

#include <fmt/format.h>

#include "tenon/sdk/directory.hpp"

namespace tenon::registry {
namespace {

std::vector<Path> libraries_in(const Path& place) {
    if (status_of(place).is_file()) {
        return {place};
    }

    std::vector<Path> libraries;
    for (const DirectoryEntry& entry : list_directory(place)) {
        if (entry.name.ends_with(".so")) {
            libraries.push_back(place / entry.name);
        }
    }
    return libraries;
}

Fault duplicate_route(const Route& first, const Path& second) {
    return {.code = "DUPLICATE_ROUTE",
            .message = fmt::format("both {} and {} offer the route {}",
                                   first.plugin().path.string(), second.string(), first.name()),
            .hint = "remove one of them, or move it to another directory of the search path",
            .path = second.string()};
}

}  // namespace

Registry::Registry(const std::vector<Path>& places, RouteCaller& caller) {
    const auto noting_faults = [this](const auto& step) {
        try {
            step();
        } catch (const Error& error) {
            faults_.push_back(error.fault());
        }
    };

    // The same file may be reached twice, through a link or a place that is listed twice.
    std::set<FileIdentity> seen;
    for (std::size_t place = 0; place < places.size(); ++place) {
        std::vector<Path> libraries;
        noting_faults([&] { libraries = libraries_in(places[place]); });

        for (const Path& library : libraries) {
            noting_faults([&] {
                const FileStatus status = status_of(library);
                if (!status.exists() || seen.insert(status.identity).second) {
                    add_plugin(library, place, caller.describe(library));
                }
            });
        }
    }
}

void Registry::add_plugin(const Path& library, std::size_t place, PluginDescription plugin) {
    const PluginFile file{library, plugin.sha256, plugin.name, plugin.version};

    for (RouteDescription& description : plugin.routes) {
        Entry& entry = entries_[description.route];
        if (entry.route && entry.place != place) {
            entry.hidden.push_back(library);
            continue;
        }

        if (entry.route) {
            entry.fault = duplicate_route(*entry.route, library);
        } else {
            entry.place = place;
            entry.fault = description.fault;
            entry.route = std::make_unique<Route>(std::move(description), file);
        }
        if (entry.fault) {
            faults_.push_back(*entry.fault);
        }
    }
}

const Route* Registry::find(std::string_view route) const {
    const auto entry = entries_.find(route);
    return entry == entries_.end() || entry->second.fault ? nullptr : entry->second.route.get();
}

const Route& Registry::require(std::string_view route) const {
    if (const auto entry = entries_.find(route); entry != entries_.end()) {
        if (entry->second.fault) {
            throw Error(*entry->second.fault);
        }
        return *entry->second.route;
    }

    std::vector<std::string> names;
    std::string hint;
    for (const Route* known : routes()) {
        names.push_back(known->name());
        if (known->provider() == route || known->name().starts_with(std::string(route) + '/')) {
            hint = fmt::format("did you mean '{}'?", known->name());
        }
    }
    if (hint.empty()) {
        hint = near_miss_hint(route, names);
    }
    if (hint.empty()) {
        hint = "`tenon routes` lists the routes; --plugin-path adds a directory of plugins";
    }
    if (!faults_.empty()) {
        hint += fmt::format(" (a plugin is unusable: {})", faults_.front().message);
    }
    throw Error("UNKNOWN_ROUTE", fmt::format("no plugin offers the route '{}'", route), hint);
}

std::vector<const Route*> Registry::routes() const {
    std::vector<const Route*> usable;
    for (const auto& [name, entry] : entries_) {
        if (!entry.fault) {
            usable.push_back(entry.route.get());
        }
    }
    return usable;
}

std::vector<Path> Registry::hidden_by(const Route& route) const {
    return entries_.at(route.name()).hidden;
}

}  // namespace tenon::registry
