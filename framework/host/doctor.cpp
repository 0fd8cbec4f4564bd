#include "tenon/host/doctor.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "tenon/parallel/worker_pool.hpp"
#include "tenon/sdk/parallel.hpp"

namespace tenon::host {
namespace {

void ask_for_version(ApplicationHealth& health, const registry::Route& route,
                     parallel::WorkerPool& workers) {
    if (route.description().application->version_pattern.empty()) {
        return;
    }

    std::string problem = fmt::format("{} needs {}, but {} tells no version of it", route.name(),
                                      health.name, health.program->string());
    try {
        health.version = workers.measure_version(route, *health.program, true);
    } catch (const Error& error) {
        problem += ": " + error.fault().message;
    }

    if (!health.version) {
        health.status = ApplicationStatus::silent;
        health.problem = std::move(problem);
    }
}

ApplicationHealth examine_application(const Host& host, const registry::Route& route,
                                      parallel::WorkerPool& workers) {
    const ApplicationDeclaration& application = *route.description().application;
    const Fault missing = cache::missing_application(route, host.applications());

    ApplicationHealth health{.name = application.name,
                             .program = cache::find_application(route, host.applications()),
                             .package = application.package,
                             .hint = missing.hint};
    if (!health.program) {
        health.problem = missing.message;
        return health;
    }

    health.status = ApplicationStatus::found;
    ask_for_version(health, route, workers);
    return health;
}

RouteHealth examine_route(const Host& host, const registry::Route& route,
                          parallel::WorkerPool& workers) {
    RouteHealth health{.route = route.name(),
                       .provider = route.provider(),
                       .plugin = route.plugin().path,
                       .plugin_version = route.plugin().version};
    if (route.description().application) {
        health.application = examine_application(host, route, workers);
    }
    return health;
}

}  // namespace

Health examine(const Host& host) {
    // An application that starts cold mostly waits for the disk.
    constexpr int fewest_at_once = 4;

    const std::vector<const registry::Route*> routes = host.registry().routes();
    parallel::WorkerPool workers(host.worker_program(), nullptr);

    Health health{.routes = std::vector<RouteHealth>(routes.size()),
                  .faults = host.registry().faults()};
    parallel_for(routes.size(), std::max(allowed_cpus(), fewest_at_once), [&](std::size_t index) {
        health.routes[index] = examine_route(host, *routes[index], workers);
    });

    health.observes_reads = workers.observer_refusal().empty();
    if (!health.observes_reads) {
        health.observer_refusal = workers.observer_refusal();
    }
    return health;
}

}  // namespace tenon::host
