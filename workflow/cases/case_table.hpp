#pragma once

#include <deque>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "tenon/workflow/cases/ledger.hpp"

namespace tenon::workflow {

constexpr VertexId no_vertex = UINT32_MAX;
constexpr NodeId no_node = UINT32_MAX;

struct CaseResult {
    Outcome outcome;
    Offers offers;  ///< Of a nested workflow's case that succeeded.
};

struct Vertex {
    NodeId node = no_node;    ///< A join has none.
    std::uint32_t index = 0;  ///< In the space of its node.
    std::vector<VertexId> waits;
    std::string id;
    std::unique_ptr<CaseResult> result;
};

struct NodeCases {
    const Space* space = nullptr;    ///< Null until the node is expanded.
    std::vector<VertexId> vertices;  ///< By index. A case that --only passes over has none.
    std::size_t unfinished = 0;
};

/// The vertices of a graph, and what became of them.
class CaseTable : public Ledger {
public:
    CaseTable(const Model& model, Grid& grid)
        : model_(model), grid_(grid), nodes_(model.nodes.size()) {}

    std::size_t size() const { return vertices_.size(); }

    const Vertex& operator[](VertexId vertex) const { return vertices_[vertex]; }

    const NodeCases& of(NodeId node) const { return nodes_[node]; }

    /// The vertex of an expanded node at a point, or `no_vertex`.
    VertexId at(NodeId node, const Point& point) const;

    /// Adds the cases of a node, whose axes are known and whose producers have been added.
    /// `wanted` is by index, and empty for all.
    void add_node(NodeId node, const std::vector<bool>& wanted);

    void record(VertexId vertex, CaseResult result);

    /// A source becomes its path, and an output "<id of the case>/<name>".
    json::value without_handles(json::value value) const;

    bool is_forecast() const override { return false; }

    Standing standing(NodeId node, const Point& point) const override;
    Value read(const Expression& reference, const Point& point) const override;

private:
    /// For each combination of some kept axes, the one vertex to wait for, if any.
    struct Gates {
        const Space* space = nullptr;
        std::vector<VertexId> vertices;
    };

    const Gates& gates_for(const Wait& wait);
    VertexId join(std::vector<VertexId> members);
    Standing standing_of(const Vertex& vertex) const;

    const Model& model_;
    Grid& grid_;
    std::deque<Vertex> vertices_;
    std::vector<NodeCases> nodes_;
    std::map<Wait, Gates> gates_;
};

}  // namespace tenon::workflow
