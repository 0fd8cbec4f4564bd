#include "tenon/parallel/case_book.hpp"

#include <mutex>

#include "tenon/evidence/layout.hpp"

namespace tenon::parallel {

CaseBook::CaseBook(workflow::Graph& graph, Path run_directory)
    : graph_(graph), run_directory_(std::move(run_directory)), summaries_(graph.size()) {}

CaseBook::Name CaseBook::name_of(VertexId vertex) const {
    const std::shared_lock guard(mutex_);
    return {&graph_.node(vertex), graph_.id(vertex), graph_.axis_values(vertex)};
}

workflow::Resolution CaseBook::resolve(VertexId vertex) const {
    const std::shared_lock guard(mutex_);
    return graph_.resolve(vertex, [this](VertexId producer, const std::string& output) {
        const evidence::CaseSummary& finished = *summaries_[producer];
        return location(finished, *finished.find_output(output));
    });
}

std::vector<Fault> CaseBook::unmet_requirements(VertexId vertex, const json::object& values) const {
    const std::shared_lock guard(mutex_);
    return graph_.unmet_requirements(vertex, values);
}

Fault CaseBook::placed(VertexId vertex, Fault fault) const {
    const std::shared_lock guard(mutex_);
    return graph_.placed(vertex, std::move(fault));
}

const evidence::CaseSummary& CaseBook::summary(VertexId vertex) const {
    const std::shared_lock guard(mutex_);
    return *summaries_[vertex];
}

Path CaseBook::location(const evidence::CaseSummary& producer,
                        const evidence::OutputRecord& output) const {
    return run_directory_ / evidence::node_path(producer.node_id) / evidence::node_file::outputs /
           output.path;
}

std::vector<Fault> CaseBook::finish(VertexId vertex, workflow::Outcome outcome,
                                    evidence::CaseSummary summary) {
    auto kept = std::make_unique<evidence::CaseSummary>(std::move(summary));

    const std::lock_guard guard(mutex_);
    summaries_[vertex] = std::move(kept);
    std::vector<Fault> faults = graph_.finish(vertex, std::move(outcome));
    summaries_.resize(graph_.size());
    return faults;
}

std::vector<const workflow::Node*> CaseBook::extend(Scheduler& scheduler) const {
    const std::shared_lock guard(mutex_);

    std::vector<const workflow::Node*> nodes;
    for (auto vertex = static_cast<VertexId>(scheduler.size()); vertex < graph_.size(); ++vertex) {
        scheduler.add(graph_.waits_for(vertex), graph_.is_join(vertex));
        if (!graph_.is_join(vertex)) {
            nodes.push_back(&graph_.node(vertex));
        }
    }
    return nodes;
}

std::vector<const evidence::CaseSummary*> CaseBook::summaries() const {
    const std::shared_lock guard(mutex_);

    std::vector<const evidence::CaseSummary*> ordered;
    ordered.reserve(summaries_.size());
    for (const VertexId vertex : graph_.cases()) {
        ordered.push_back(summaries_[vertex].get());
    }
    return ordered;
}

}  // namespace tenon::parallel
