#include "tenon/host/study.hpp"

#include <mutex>

#include "tenon/host/applications.hpp"
#include "tenon/parallel/attempt_job.hpp"
#include "tenon/parallel/slurm/shape.hpp"

namespace tenon::host {
namespace {

workflow::LoadRequest load_request(const Site& site, std::optional<json::object> resolved_inputs) {
    return {.document = site.request.document,
            .text = site.text,
            .settings = site.request.settings,
            .inputs_file = site.request.inputs_file,
            .resolved_inputs = std::move(resolved_inputs),
            .only = site.request.only,
            .excluded = site.surroundings.excluded()};
}

}  // namespace

Study::Study(Site& site, std::optional<json::object> resolved_inputs)
    : site_(site),
      workflow_(load_request(site, std::move(resolved_inputs)), site.host.registry(),
                &site.workers),
      graph_(workflow_, site.workers),
      routes_(workflow_.routes()),
      capacity_(parallel::Capacity::of_this_machine(site.jobs, site.request.allowance.resources)),
      keyer_(site.surroundings, applications_, facts_) {}

void Study::find_applications() {
    for (const registry::Route* route : routes_) {
        if (auto found = measure_application(site_.host, *route, site_.memo, site_.workers)) {
            applications_[route] = std::move(*found);
        }
        keyer_.note_route(*route);
    }
}

std::set<std::string> Study::check_for_running() {
    std::mutex mutex;
    std::set<std::string> sources;

    const auto is_new_source = [&](const std::string& source) {
        const std::lock_guard guard(mutex);
        return sources.insert(source).second;
    };

    const auto visit = [&](workflow::VertexId vertex, const workflow::Step& step, bool certain) {
        require_means(graph_.node(vertex), step, certain);

        for (const workflow::Input& input : step.inputs) {
            if (input.is_source() && input.retain && is_new_source(input.source)) {
                require_retainable(input.source);
            }
        }
    };

    try {
        graph_.check(site_.jobs, visit);
    } catch (const Error& error) {
        // A plugin that crashes or hangs fails its own node, and the others still run.
        if (!std::ranges::all_of(error.faults(), parallel::is_plugin_failure)) {
            throw;
        }
    }
    return sources;
}

void Study::require_retainable(const std::string& source) const {
    const Path location = site_.surroundings.locate(source);
    if (status_of(location).is_directory()) {
        // This refuses a broken link, a loop and a special file.
        workflow::list_source_directory(location, site_.surroundings.excluded());
    }
}

void Study::require_means(const workflow::Node& node, const workflow::Step& step, bool certain) {
    // A case whose condition has yet to be decided may never need them.
    if (!certain && node.is_conditional) {
        return;
    }

    if (node.route->description().application && !applications_.contains(node.route)) {
        throw Error(cache::missing_application(*node.route, site_.host.applications()));
    }

    const bool on_slurm = parallel::slurm::runs_on_slurm(site_.request.executor, step.policy);
    parallel::require_means(step.policy, capacity_, on_slurm);
    if (on_slurm) {
        uses_slurm_ = true;
    }

    // A node that it needs may be the one that builds its program.
    if (certain && node.needs.empty() && step.inspection) {
        keyer_.note_programs(node, step);
    }
}

}  // namespace tenon::host
