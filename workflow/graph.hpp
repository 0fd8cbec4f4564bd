#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "tenon/workflow/step.hpp"
#include "tenon/workflow/workflow.hpp"

namespace tenon::workflow {

constexpr std::size_t case_limit = 1'000'000;

/// Where the bytes of a finished case's output can be read.
using LocateOutput = std::function<Path(VertexId producer, const std::string& output)>;

/// What to do about a case that is ready. An `Outcome` comes from a case of a nested workflow's
/// node, which has nothing to run.
using Resolution = std::variant<Step, Skip, Outcome>;

/// The rows of results.csv and results.json.
struct ResultsTable {
    std::vector<std::string> axis_columns;   ///< "size", "part.width".
    std::vector<std::string> value_columns;  ///< "<node>.<value>", for scalars.

    /// Each has its axis columns, "status", and the values of its cases. A list or a map is there
    /// only if its node varies over all the row's axes, so that no gathered list is repeated.
    json::array rows;
};

/// The cases of a workflow and their order. A vertex is a case, or a join: a point that many cases
/// wait for together, which keeps the number of edges linear. A vertex waits only for earlier ones.
///
/// `finish` must not overlap any other call. All other calls may overlap each other.
class Graph {
public:
    /// Expands the axes that are known. Throws their faults. The arguments must outlive it.
    Graph(const Workflow& workflow, registry::RouteCaller& caller);
    ~Graph();

    /// Checks every known case as far as it is known: expressions, types, files, the route's plan,
    /// and the names of the outputs that it uses. Throws all the distinct faults.
    ///
    /// `visit` is called for each case that may run, from up to `threads` threads at once, and
    /// what it throws is placed and reported with the rest. `certain` says that nothing about the
    /// step waits on another case's values. The step's `inspection` may otherwise be null.
    void check(int threads, const std::function<void(VertexId, const Step&, bool certain)>& visit);

    std::size_t size() const;
    std::span<const VertexId> waits_for(VertexId vertex) const;
    bool is_join(VertexId vertex) const;

    /// Of a case.
    const Node& node(VertexId vertex) const;
    const std::string& id(VertexId vertex) const;     ///< "name", or "name@size=2,load=300".
    json::object axis_values(VertexId vertex) const;  ///< A file is its source path.

    /// The cases made so far: by node, and within a node in case order.
    std::vector<VertexId> cases() const;

    /// The nodes whose cases wait for an axis that another node's values will give.
    std::vector<const Node*> unexpanded_nodes() const;

    /// Evaluates a case once all that it waits for has finished. Throws placed faults, which fail
    /// that case. It may call the route's plugin.
    Resolution resolve(VertexId vertex, const LocateOutput& locate) const;

    /// A REQUIREMENT_UNMET fault for each `require` that these values do not meet.
    std::vector<Fault> unmet_requirements(VertexId vertex, const json::object& values) const;

    /// Records what became of a case; joins need no call. That may complete an axis, and so add
    /// vertices. Returns the faults of an axis that could not be expanded: they fail the run, and
    /// each node on that axis gets one case, which `resolve` skips.
    std::vector<Fault> finish(VertexId vertex, Outcome outcome);

    /// Null until the case has finished.
    const Outcome* outcome(VertexId vertex) const;

    /// Adds the place of a case's node to a fault that has none; with a `pointer`, of that field.
    Fault placed(VertexId vertex, Fault fault) const;

    /// All that has been read to make the vertices so far.
    std::vector<FileReading> files_read() const;
    std::vector<GlobReading> globs_read() const;

    /// A case that has not finished counts as cancelled.
    ResultsTable results() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace tenon::workflow
