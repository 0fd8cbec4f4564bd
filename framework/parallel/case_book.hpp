#pragma once

#include <memory>
#include <shared_mutex>
#include <vector>

#include "tenon/evidence/case_writer.hpp"
#include "tenon/parallel/scheduler.hpp"
#include "tenon/workflow/graph.hpp"

namespace tenon::parallel {

/// A run's graph with the summary of each finished case, safe to use from many threads.
class CaseBook {
public:
    struct Name {
        const workflow::Node* node = nullptr;
        std::string id;
        json::object axes;
    };

    /// The graph must outlive it, and nobody else may use it meanwhile.
    CaseBook(workflow::Graph& graph, Path run_directory);

    Name name_of(VertexId vertex) const;

    /// As the graph's.
    workflow::Resolution resolve(VertexId vertex) const;
    std::vector<Fault> unmet_requirements(VertexId vertex, const json::object& values) const;
    Fault placed(VertexId vertex, Fault fault) const;

    /// Of a finished case. It stays valid.
    const evidence::CaseSummary& summary(VertexId vertex) const;

    /// Where the run keeps an output.
    Path location(const evidence::CaseSummary& producer,
                  const evidence::OutputRecord& output) const;

    /// Returns the faults of an axis that this case completes.
    std::vector<Fault> finish(VertexId vertex, workflow::Outcome outcome,
                              evidence::CaseSummary summary);

    /// Gives the scheduler the vertices that it lacks, and returns the node of each new case.
    std::vector<const workflow::Node*> extend(Scheduler& scheduler) const;

    /// In case order, once all have finished.
    std::vector<const evidence::CaseSummary*> summaries() const;

private:
    workflow::Graph& graph_;
    Path run_directory_;
    mutable std::shared_mutex mutex_;
    std::vector<std::unique_ptr<evidence::CaseSummary>> summaries_;
};

}  // namespace tenon::parallel
