#pragma once

#include <map>
#include <string>
#include <string_view>

#include "tenon/workflow/cases/case_evaluator.hpp"

namespace tenon::workflow {

/// Tells which folder a path in a filled template starts from: a cell from its table's, and any
/// other from its document's. The text cannot tell, since many tables may hold "data.txt". So the
/// path is followed back through all that only moves values: lists, maps, branches, gathers, the
/// inputs of nested workflows, and axes that are made from other axes.
///
/// A *trace* has the shape of a value, with the table's folder, as a file, where the value has a
/// cell. A part that holds no cell may be anything else.
class CellTracer {
public:
    /// The evaluator must stay at its point while this is used.
    CellTracer(CaseEvaluator& evaluator, const Template& part)
        : evaluator_(evaluator), part_(part) {}

    std::string folder_at(std::string_view pointer);

private:
    Value trace_hole(const Hole& hole);
    Value trace_template(const Template& part);

    // The value of the expression must be known.
    Value trace(const Expression& expression);
    Value trace_anew(const Expression& expression);
    Value trace_list(const Expression& list);
    Value trace_map(const Expression& map);
    Value trace_sum(const Expression& sum);
    Value trace_fallback(const Expression& fallback);
    Value trace_call(const Expression& call);
    Value trace_gather(const Expression& gather);
    Value trace_axis(AxisId axis);

    CaseEvaluator& evaluator_;
    const Template& part_;
    std::map<const Hole*, Value> traces_;  ///< One hole may give many paths.
};

}  // namespace tenon::workflow
