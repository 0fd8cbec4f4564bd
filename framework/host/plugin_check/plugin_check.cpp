#include "tenon/host/plugin_check.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <functional>
#include <span>

#include <boost/filesystem/operations.hpp>
#include <fmt/format.h>

#include "tenon/host/plugin_check/checks.hpp"
#include "tenon/host/plugin_project.hpp"
#include "tenon/sdk/directory.hpp"
#include "tenon/sdk/publish.hpp"

namespace tenon::host {
namespace conformance {
namespace {

struct RouteCheck {
    const char* name;
    std::string (*perform)(Trial&);
    bool needs_run;
};

constexpr std::array<RouteCheck, 7> route_checks = {{
    {"schema", check_schema, false},
    {"example", check_example, false},
    {"plan", check_plan, false},
    {"snapshot", check_snapshot, true},
    {"verify", check_verification, true},
    {"damaged output", check_damaged_outputs, true},
    {"retainedInputs", check_retained_inputs, true},
}};

/// "tenon.gmsh-1".
std::string folder_of_route(std::string route) {
    std::ranges::replace_if(
        route, [](unsigned char c) { return std::isalnum(c) == 0 && c != '.' && c != '_'; }, '-');
    return route.starts_with('.') ? '-' + route : route;
}

class PluginChecker {
public:
    PluginChecker(const Host& host, const Path& library, const PluginCheckOptions& options)
        : host_(host), options_(options), report_{.plugin = library} {}

    PluginChecker(const PluginChecker&) = delete;
    PluginChecker& operator=(const PluginChecker&) = delete;

    PluginReport check_in(const Path& directory) {
        std::vector<std::string> routes;
        const bool loads = perform({}, "abi", [&] {
            routes = declared_routes();
            return std::string();
        });

        if (loads) {
            for (const std::string& route : chosen_among(routes)) {
                check_route(route, directory / folder_of_route(route));
            }
        }

        report_.conforms = report_.faults.empty();
        return std::move(report_);
    }

private:
    std::vector<std::string> declared_routes() const {
        // Loading it again could cost a second deadline, only to fail in the same way.
        const std::vector<Fault>& faults = host_.registry().faults();
        const auto breakdown = std::ranges::find_if(faults, [&](const Fault& fault) {
            return fault.path == report_.plugin.string() && parallel::is_plugin_failure(fault);
        });
        if (breakdown != faults.end()) {
            throw Error(*breakdown);
        }

        parallel::WorkerPool workers(host_.worker_program(), options_.cancellation);
        const registry::PluginDescription plugin = workers.describe(report_.plugin);
        if (plugin.name.empty() || plugin.version.empty()) {
            throw Error(Fault{.code = "PLUGIN_NONCONFORMING",
                              .message = "the plugin declares no name or no version",
                              .hint = "each run records them",
                              .path = report_.plugin.string()});
        }

        std::vector<std::string> routes;
        routes.reserve(plugin.routes.size());
        for (const registry::RouteDescription& route : plugin.routes) {
            routes.push_back(route.route);
        }
        return routes;
    }

    std::vector<std::string> chosen_among(std::vector<std::string> routes) const {
        for (const std::string& route : options_.routes) {
            if (std::ranges::find(routes, route) == routes.end()) {
                throw Error("UNKNOWN_ROUTE",
                            fmt::format("{} has no route '{}'", report_.plugin.string(), route),
                            choices_hint(route, routes));
            }
        }

        std::erase_if(routes, [&](const std::string& route) {
            return !options_.routes.empty() && std::ranges::count(options_.routes, route) == 0;
        });
        return routes;
    }

    void check_route(const std::string& name, const Path& folder) {
        const registry::Route* route = host_.registry().find(name);
        if (route == nullptr) {
            report_unusable(name);
            return;
        }

        Trial trial(host_, *route, folder, options_);
        for (const RouteCheck& check : route_checks) {
            if (check.needs_run && !trial.run()) {
                skip(name, check, "it needs the example's run");
            } else {
                perform(name, check.name, [&] { return check.perform(trial); });
            }
        }

        if (options_.keep && trial.run()) {
            report_.runs[name] = *trial.run();
        }
    }

    void report_unusable(const std::string& route) {
        perform(route, route_checks.front().name,
                [&] { return host_.registry().require(route).name(); });

        for (const RouteCheck& check : std::span(route_checks).subspan(1)) {
            skip(route, check, "the route cannot be used");
        }
    }

    void skip(const std::string& route, const RouteCheck& check, const char* reason) {
        report_.checks.push_back({route, check.name, CheckOutcome::skipped, reason});
    }

    /// True if it passes.
    bool perform(const std::string& route, const char* name,
                 const std::function<std::string()>& action) {
        ConformanceCheck check{.route = route, .name = name, .outcome = CheckOutcome::passed};
        try {
            check.message = action();
        } catch (const Error& error) {
            check.outcome = CheckOutcome::failed;
            check.message = error.what();
            add_new_faults(error.faults());
        }

        if (options_.cancellation != nullptr && options_.cancellation->is_cancelled()) {
            throw Error("CANCELLED", "the checks were stopped");
        }
        report_.checks.push_back(check);
        return check.outcome == CheckOutcome::passed;
    }

    void add_new_faults(const std::vector<Fault>& faults) {
        for (const Fault& fault : faults) {
            if (std::ranges::find(report_.faults, fault) == report_.faults.end()) {
                report_.faults.push_back(fault);
            }
        }
    }

    const Host& host_;
    const PluginCheckOptions& options_;
    PluginReport report_;
};

}  // namespace
}  // namespace conformance

PluginReport check_plugin(const Host& host, const Path& library,
                          const PluginCheckOptions& options) {
    if (!status_of(library).is_file()) {
        throw Error("BAD_USAGE", fmt::format("{} is not a file", library.string()),
                    "name the plugin's library, such as build/mine.so");
    }

    conformance::PluginChecker checker(host, resolved_path(library), options);
    if (options.keep) {
        return checker.check_in(claim_empty_directory(*options.keep));
    }

    const Path scratch = claim_empty_directory(boost::filesystem::temp_directory_path() /
                                               ("tenon-check-" + random_digits(16)));
    try {
        PluginReport report = checker.check_in(scratch);
        remove_tree(scratch);
        return report;
    } catch (...) {
        remove_tree(scratch);
        throw;
    }
}

}  // namespace tenon::host
