#pragma once

#include <atomic>
#include <set>

#include "tenon/cache/step_key.hpp"
#include "tenon/host/site.hpp"
#include "tenon/parallel/resources.hpp"
#include "tenon/workflow/graph.hpp"
#include "tenon/workflow/workflow.hpp"

namespace tenon::host {

/// A document that has been read and expanded, with the applications of its routes. It writes
/// nothing.
class Study {
public:
    /// Throws the document's faults. The site must outlive it.
    explicit Study(Site& site, std::optional<json::object> resolved_inputs = {});

    const workflow::Workflow& workflow() const { return workflow_; }

    workflow::Graph& graph() { return graph_; }

    cache::FactSheet& facts() { return facts_; }

    cache::StepKeyer& keyer() { return keyer_; }

    const cache::Applications& applications() const { return applications_; }

    const parallel::Capacity& capacity() const { return capacity_; }

    /// Once it has been checked for running: whether a known case runs on Slurm.
    bool uses_slurm() const { return uses_slurm_; }

    /// Those of the selected nodes, by name.
    const std::vector<const registry::Route*>& routes() const { return routes_; }

    /// Finds each route's application, if it is there, and measures its version.
    void find_applications();

    /// Checks the known cases, and that this machine has what they need. Throws all the faults.
    /// Returns the sources that they will retain.
    std::set<std::string> check_for_running();

private:
    void require_retainable(const std::string& source) const;
    void require_means(const workflow::Node& node, const workflow::Step& step, bool certain);

    Site& site_;
    workflow::Workflow workflow_;
    workflow::Graph graph_;
    std::vector<const registry::Route*> routes_;
    parallel::Capacity capacity_;
    std::atomic<bool> uses_slurm_ = false;

    cache::Applications applications_;
    cache::FactSheet facts_;
    cache::StepKeyer keyer_;
};

}  // namespace tenon::host
