#include "tenon/workflow/cases/case_table.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "tenon/sdk/record.hpp"
#include "tenon/workflow/cases/labels.hpp"
#include "tenon/workflow/expression/file_handle.hpp"

namespace tenon::workflow {
namespace {

Status status_of_case(const Vertex& vertex) {
    return vertex.result ? vertex.result->outcome.status : Status::cancelled;
}

std::string_view what_became(Status status) {
    switch (status) {
        case Status::timed_out:
            return "timed out";
        case Status::skipped:
            return "was skipped";
        case Status::cancelled:
            return "was cancelled";
        default:
            return "failed";
    }
}

}  // namespace

VertexId CaseTable::at(NodeId node, const Point& point) const {
    return nodes_[node].vertices[nodes_[node].space->index_of(point)];
}

void CaseTable::add_node(NodeId node, const std::vector<bool>& wanted) {
    const NodeModel& declared = model_.nodes[node];
    std::vector<const Gates*> all_gates;
    all_gates.reserve(declared.usage.waits.size());
    for (const Wait& wait : declared.usage.waits) {
        all_gates.push_back(&gates_for(wait));
    }

    NodeCases& cases = nodes_[node];
    cases.space = &grid_.space(declared.axes());
    cases.vertices.assign(cases.space->size(), no_vertex);

    Point point = grid_.blank_point();
    for (std::uint32_t index = 0; index < cases.space->size(); ++index) {
        if (!wanted.empty() && !wanted[index]) {
            continue;
        }
        cases.space->place(index, point);

        Vertex vertex{node, index, {}, case_id(model_, grid_, declared, *cases.space, point)};
        for (const Gates* gates : all_gates) {
            vertex.waits.push_back(gates->vertices[gates->space->index_of(point)]);
        }
        std::erase(vertex.waits, no_vertex);
        std::ranges::sort(vertex.waits);
        vertex.waits.erase(std::ranges::unique(vertex.waits).begin(), vertex.waits.end());

        cases.vertices[index] = static_cast<VertexId>(vertices_.size());
        vertices_.push_back(std::move(vertex));
        ++cases.unfinished;
    }
}

const CaseTable::Gates& CaseTable::gates_for(const Wait& wait) {
    Gates& gates = gates_[wait];
    if (gates.space != nullptr) {
        return gates;
    }

    const NodeCases& producer = nodes_[wait.node];
    gates.space = &grid_.space(wait.kept);
    if (gates.space == producer.space) {
        gates.vertices = producer.vertices;
        return gates;
    }

    std::vector<std::vector<VertexId>> groups(gates.space->size());
    Point point = grid_.blank_point();
    for (std::size_t index = 0; index < producer.vertices.size(); ++index) {
        if (producer.vertices[index] != no_vertex) {
            producer.space->place(index, point);
            groups[gates.space->index_of(point)].push_back(producer.vertices[index]);
        }
    }

    gates.vertices.reserve(groups.size());
    for (std::vector<VertexId>& group : groups) {
        gates.vertices.push_back(join(std::move(group)));
    }
    return gates;
}

VertexId CaseTable::join(std::vector<VertexId> members) {
    if (members.size() <= 1) {
        return members.empty() ? no_vertex : members.front();
    }
    vertices_.push_back({.waits = std::move(members)});
    return static_cast<VertexId>(vertices_.size() - 1);
}

void CaseTable::record(VertexId vertex, CaseResult result) {
    Vertex& finished = vertices_[vertex];
    if (!finished.result) {
        finished.result = std::make_unique<CaseResult>(std::move(result));
        --nodes_[finished.node].unfinished;
    }
}

json::value CaseTable::without_handles(json::value value) const {
    return with_files_named(std::move(value), [this](const FileHandle& file) {
        return file.is_source() ? file.path : vertices_[file.producer].id + '/' + file.output;
    });
}

Standing CaseTable::standing(NodeId node, const Point& point) const {
    return standing_of(vertices_[at(node, point)]);
}

Standing CaseTable::standing_of(const Vertex& vertex) const {
    const Status status = status_of_case(vertex);
    if (is_success(status)) {
        return {};
    }
    if (status == Status::skipped && vertex.result->outcome.left_out) {
        return {Value::left_out(vertex.id + " was left out")};
    }
    return {Value::blocked(fmt::format("{} {}", vertex.id, what_became(status))),
            status != Status::skipped};
}

Value CaseTable::read(const Expression& reference, const Point& point) const {
    const VertexId id = at(reference.target, point);
    const Vertex& vertex = vertices_[id];
    if (reference.kind == Expression::Kind::status) {
        // Or a run from the cache would differ from a fresh one.
        const Status status = status_of_case(vertex);
        return Value(json::string(name_of(is_success(status) ? Status::succeeded : status)));
    }

    Standing usable = standing_of(vertex);
    if (!usable.value.is_known()) {
        return std::move(usable.value);
    }

    const NodeModel& node = model_.nodes[reference.target];
    if (node.inner != nullptr) {
        return read_offers(node, vertex.result->offers, reference);
    }
    if (reference.kind == Expression::Kind::outputs) {
        return read_outputs(node, id, vertex.result->outcome.outputs, reference);
    }
    return read_values(node, vertex.result->outcome.values, reference);
}

}  // namespace tenon::workflow
