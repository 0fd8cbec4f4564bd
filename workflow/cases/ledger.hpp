#pragma once

#include "tenon/workflow/cases/grid.hpp"
#include "tenon/workflow/cases/memo.hpp"
#include "tenon/workflow/step.hpp"

namespace tenon::workflow {

/// Whether the results of a case can be used.
struct Standing {
    Value value;          ///< Null if they can.
    bool failed = false;  ///< It is blocked by a failure of its own.
};

/// What the case of a nested workflow offers. What was left out is missing, and before the run a
/// member may be an unknown.
struct Offers {
    json::object outputs;
    json::object values;
};

/// What is known of the cases that expressions name: a forecast before the run, and then what
/// became of them. A case is given as its node and a point. Safe to read from many threads.
class Ledger {
public:
    virtual ~Ledger() = default;

    virtual bool is_forecast() const = 0;
    virtual Standing standing(NodeId node, const Point& point) const = 0;

    /// The status, outputs or values that `reference` names. Its faults have no place.
    virtual Value read(const Expression& reference, const Point& point) const = 0;

    Memo& memo() const { return memo_; }

    /// The memo of `CellTracer`.
    Memo& traces() const { return traces_; }

private:
    mutable Memo memo_;
    mutable Memo traces_;
};

// The parts of `Ledger::read` for a case that can be used.

Value read_outputs(const NodeModel& node, VertexId vertex,
                   const std::vector<DeclaredOutput>& outputs, const Expression& reference);
Value read_values(const NodeModel& node, const json::object& values, const Expression& reference);
Value read_offers(const NodeModel& node, const Offers& offers, const Expression& reference);

}  // namespace tenon::workflow
