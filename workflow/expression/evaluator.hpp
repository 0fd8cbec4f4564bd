#pragma once

#include <span>
#include <string_view>

#include "tenon/workflow/expression/expression.hpp"
#include "tenon/workflow/expression/value.hpp"

namespace tenon::workflow {

/// Evaluates bound expressions, and only as much of them as the result needs. What names stand for
/// is left to the class that derives from it. Faults are placed.
class Evaluator {
public:
    virtual ~Evaluator() = default;

    Value evaluate(const Expression& expression);

    /// The same for a condition: a known result is true or false.
    Value decide(const Expression& expression, std::string_view user);

protected:
    /// A name, or a gather.
    virtual Value read(const Expression& expression) = 0;

    /// An expression that is `remembered`. It calls `compute` when it has to.
    virtual Value recall(const Expression& expression) = 0;

    Value compute(const Expression& expression);

private:
    Value compute_unplaced(const Expression& expression);
    Value combine(const Expression& expression);
    Value connect(const Expression& expression, bool decisive);
    Value fall_back(const Expression& expression);
    Value choose(const Expression& expression);
    void check_names(std::span<const Expression> branches);
};

}  // namespace tenon::workflow
