#pragma once

#include <functional>

#include "tenon/workflow/cases/ledger.hpp"
#include "tenon/workflow/expression/evaluator.hpp"

namespace tenon::workflow {

/// Evaluates expressions for one case at a time. An axis with no entry there is unknown. Each
/// thread needs its own.
class CaseEvaluator : public Evaluator {
public:
    CaseEvaluator(const Model& model, const Grid& grid, const Ledger& ledger)
        : model_(model), grid_(grid), ledger_(ledger), point_(grid.blank_point()) {}

    /// Moves to a combination of a space.
    void move_to(const Space& space, std::size_t index);

    const Model& model() const { return model_; }

    const Grid& grid() const { return grid_; }

    const Ledger& ledger() const { return ledger_; }

    const Point& point() const { return point_; }

    /// Reads `values` in a requirement. Its faults have no place.
    std::function<Value(const Expression&)> own_values;

    /// Null if the point has a value on each of these axes, or else why not.
    Value standing_on(const AxisSet& axes) const;

    /// The template with its holes filled. One that is not known stays an unknown, and worsens
    /// `absence`. So does one that has a fault, which goes to `faults`.
    json::value fill(const Template& part, Value& absence, FaultList& faults);

    /// The whole template as one value. Throws its faults, unless it skips.
    Value value_of(const Template& part);

    Value read_input(InputId id);

    /// Finds the sources that the filled template names. It is valid until the evaluator moves.
    FindSource sources_of(const Template& part);

    /// Calls `visit` with the operand of a gather, standing at each case that the gather asks.
    /// False if some of its axes are not known.
    bool for_each_item(const Expression& gather, const std::function<void(Value)>& visit);

    /// How the cases that are waited for stand together: blocked if one is, and left out if all
    /// are. With `own_failures`, only a case that failed by itself blocks.
    Value survey(const Wait& wait, bool own_failures);

protected:
    Value read(const Expression& expression) override;
    Value recall(const Expression& expression) override;

private:
    Value read_axis(AxisId axis) const;
    Value gather(const Expression& expression);
    bool passes_guards(const Expression& gather) const;
    bool for_each_known(const AxisSet& axes, const std::function<void()>& visit);

    const Model& model_;
    const Grid& grid_;
    const Ledger& ledger_;
    Point point_;
    const Space* space_ = nullptr;
};

}  // namespace tenon::workflow
