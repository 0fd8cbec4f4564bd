#include "tenon/workflow/graph.hpp"

#include "tenon/sdk/number.hpp"
#include "tenon/workflow/cases/check.hpp"
#include "tenon/workflow/cases/expansion.hpp"
#include "tenon/workflow/cases/inspection.hpp"
#include "tenon/workflow/cases/requirements.hpp"
#include "tenon/workflow/cases/results.hpp"

namespace tenon::workflow {
namespace {

Skip skip_for(const Value& standing) {
    return {standing.state() == Value::State::left_out, standing.reason()};
}

json::object with_normal_numbers(json::object values) {
    for (json::key_value_pair& member : values) {
        normalise_numbers(member.value());
    }
    return values;
}

}  // namespace

struct Graph::State {
    const Model& model;
    registry::RouteCaller& caller;
    Grid grid{model};
    CaseTable cases{model, grid};
    Expansion expansion{model, grid, cases};

    const NodeModel& node_of(VertexId vertex) const { return model.nodes[cases[vertex].node]; }

    CaseEvaluator evaluator_at(VertexId vertex) const {
        CaseEvaluator evaluator(model, grid, cases);
        evaluator.move_to(*cases.of(cases[vertex].node).space, cases[vertex].index);
        return evaluator;
    }

    Resolution resolve_step(VertexId vertex, const LocateOutput& locate) const {
        const NodeModel& node = node_of(vertex);
        CaseEvaluator evaluator = evaluator_at(vertex);
        Draft draft = draft_step(evaluator, cases, node);
        if (draft.standing.skips()) {
            return skip_for(draft.standing);
        }

        SourcesRequest request{std::move(draft.step.parameters),
                               inputs_to_inspect(model, node, draft, locate)};
        take_inspection(model, node, caller.inspect(*node.route, {&request, 1}).at(0), draft.step);
        draft.step.parameters = std::move(request.parameters);
        return std::move(draft.step);
    }

    Resolution resolve_nested(VertexId vertex) const {
        CaseEvaluator evaluator = evaluator_at(vertex);
        NestedDraft draft = draft_nested(evaluator, node_of(vertex));
        if (draft.standing.failed) {
            return Outcome{.status = Status::failed, .reason = draft.standing.value.reason()};
        }
        if (draft.standing.value.skips()) {
            return skip_for(draft.standing.value);
        }
        return Outcome{.values = std::move(draft.offers.values)};
    }
};

Graph::Graph(const Workflow& workflow, registry::RouteCaller& caller)
    : state_(std::make_unique<State>(workflow.model(), caller)) {
    FaultList faults;
    state_->expansion.start(faults);
    if (!faults.empty()) {
        // One pass should tell all that it can.
        check_cases(state_->model, state_->grid, state_->cases, caller, 1, {}, faults);
        faults.throw_if_any();
    }
}

Graph::~Graph() = default;

void Graph::check(int threads, const std::function<void(VertexId, const Step&, bool)>& visit) {
    FaultList faults;
    check_cases(state_->model, state_->grid, state_->cases, state_->caller, threads, visit, faults);
    faults.throw_if_any();
}

std::size_t Graph::size() const {
    return state_->cases.size();
}

std::span<const VertexId> Graph::waits_for(VertexId vertex) const {
    return state_->cases[vertex].waits;
}

bool Graph::is_join(VertexId vertex) const {
    return state_->cases[vertex].node == no_node;
}

const Node& Graph::node(VertexId vertex) const {
    return *state_->node_of(vertex).listed;
}

const std::string& Graph::id(VertexId vertex) const {
    return state_->cases[vertex].id;
}

json::object Graph::axis_values(VertexId vertex) const {
    const Vertex& found = state_->cases[vertex];
    const Space& space = *state_->cases.of(found.node).space;
    Point point = state_->grid.blank_point();
    space.place(found.index, point);

    json::object values;
    for (const AxisId axis : space.axes()) {
        const Value& value = state_->grid[axis].entries[point[axis]].value;
        if (value.is_known()) {
            values[state_->model.axes[axis].name] = state_->cases.without_handles(*value);
        }
    }
    return values;
}

std::vector<VertexId> Graph::cases() const {
    std::vector<VertexId> all;
    for (const Definition definition : state_->model.order) {
        if (definition.kind == Definition::Kind::node) {
            const std::vector<VertexId>& vertices = state_->cases.of(definition.id).vertices;
            all.insert(all.end(), vertices.begin(), vertices.end());
        }
    }
    std::erase(all, no_vertex);
    return all;
}

std::vector<const Node*> Graph::unexpanded_nodes() const {
    std::vector<const Node*> nodes;
    nodes.reserve(state_->expansion.waiting_nodes().size());
    for (const NodeId waiting : state_->expansion.waiting_nodes()) {
        nodes.push_back(state_->model.nodes[waiting].listed);
    }
    return nodes;
}

Resolution Graph::resolve(VertexId vertex, const LocateOutput& locate) const {
    try {
        return state_->node_of(vertex).inner != nullptr ? state_->resolve_nested(vertex)
                                                        : state_->resolve_step(vertex, locate);
    } catch (const Error& error) {
        // Other cases may share a remembered exception, so it is not changed in place.
        std::vector<Fault> faults = error.faults();
        for (Fault& fault : faults) {
            fault = placed(vertex, std::move(fault));
        }
        throw Error(std::move(faults));
    }
}

std::vector<Fault> Graph::unmet_requirements(VertexId vertex, const json::object& values) const {
    const NodeModel& declared = state_->node_of(vertex);
    if (declared.requirements.empty()) {
        return {};
    }

    CaseEvaluator evaluator = state_->evaluator_at(vertex);
    std::vector<Fault> faults =
        find_unmet_requirements(evaluator, declared, with_normal_numbers(values));
    for (Fault& fault : faults) {
        fault.node = id(vertex);
    }
    return faults;
}

std::vector<Fault> Graph::finish(VertexId vertex, Outcome outcome) {
    CaseResult result{std::move(outcome)};
    result.outcome.values = with_normal_numbers(std::move(result.outcome.values));

    const NodeModel& declared = state_->node_of(vertex);
    if (declared.inner != nullptr && is_success(result.outcome.status)) {
        CaseEvaluator evaluator = state_->evaluator_at(vertex);
        result.offers = draft_nested(evaluator, declared).offers;
    }
    state_->cases.record(vertex, std::move(result));

    FaultList faults;
    if (state_->cases.of(state_->cases[vertex].node).unfinished == 0) {
        state_->expansion.proceed(faults);
    }
    return faults.distinct();
}

const Outcome* Graph::outcome(VertexId vertex) const {
    const std::unique_ptr<CaseResult>& result = state_->cases[vertex].result;
    return result ? &result->outcome : nullptr;
}

Fault Graph::placed(VertexId vertex, Fault fault) const {
    if (fault.node.empty()) {
        fault.node = id(vertex);
    }
    return placed_at_node(state_->node_of(vertex), std::move(fault));
}

std::vector<FileReading> Graph::files_read() const {
    std::vector<FileReading> files;
    for (const auto& [path, document] : state_->model.documents) {
        files.push_back({path, document.text()});
    }
    for (const auto& [path, text] : state_->expansion.reader().tables()) {
        files.push_back({path, text});
    }
    return files;
}

std::vector<GlobReading> Graph::globs_read() const {
    std::vector<GlobReading> globs;
    for (const auto& [pattern, matches] : state_->expansion.reader().globs()) {
        globs.push_back({pattern, matches});
    }
    return globs;
}

ResultsTable Graph::results() const {
    return tabulate_results(state_->model, state_->grid, state_->cases);
}

}  // namespace tenon::workflow
