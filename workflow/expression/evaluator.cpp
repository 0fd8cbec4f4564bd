#include "tenon/workflow/expression/evaluator.hpp"

#include <boost/container/small_vector.hpp>
#include <fmt/format.h>

#include "tenon/workflow/expression/file_handle.hpp"
#include "tenon/workflow/expression/formatting.hpp"
#include "tenon/workflow/expression/functions.hpp"
#include "tenon/workflow/expression/operators.hpp"

namespace tenon::workflow {
namespace {

/// Runs `work`, and places a fault that has no place yet at the expression.
template <class Work>
auto placing_at(const Expression& expression, const Work& work) {
    try {
        return work();
    } catch (const Error& error) {
        if (!error.fault().file.empty()) {
            throw;
        }
        throw Error(expression.placed(error.fault()));
    }
}

Value make_text(const Expression& expression, std::span<Value> parts) {
    json::string text;
    for (std::size_t index = 0; index < parts.size(); ++index) {
        text += placing_at(expression.operands[index], [&] { return text_of(*parts[index]); });
    }
    return Value(std::move(text));
}

Value make_list(std::span<Value> items) {
    json::array list;
    list.reserve(items.size());
    for (Value& item : items) {
        list.push_back(std::move(item).take());
    }
    return Value(std::move(list));
}

Value make_map(std::span<Value> keys_and_values) {
    json::object map(keys_and_values.size() / 2);
    for (std::size_t index = 0; index < keys_and_values.size(); index += 2) {
        const std::string key = text_of(*keys_and_values[index]);
        if (!map.emplace(key, std::move(keys_and_values[index + 1]).take()).second) {
            throw Error("DUPLICATE_KEY", fmt::format("the key '{}' occurs twice in this map", key),
                        "remove one of them");
        }
    }
    return Value(std::move(map));
}

Value calculate_chain(const Expression& expression, std::span<Value> operands) {
    Value result = std::move(operands[0]);
    for (std::size_t index = 1; index < operands.size(); ++index) {
        result = Value(calculate(*result, expression.operators[index - 1], *operands[index]));
    }
    return result;
}

Value compare_chain(const Expression& expression, std::span<Value> operands) {
    for (std::size_t index = 1; index < operands.size(); ++index) {
        if (!compare(*operands[index - 1], expression.operators[index - 1], *operands[index])) {
            return Value(false);
        }
    }
    return Value(true);
}

Value apply_to_known(const Expression& expression, std::span<Value> operands) {
    using enum Expression::Kind;

    if (expression.kind == text || expression.kind == list || expression.kind == map) {
        ResultSize size;
        for (const Value& operand : operands) {
            size.add(*operand);
        }
    }

    switch (expression.kind) {
        case text:
            return make_text(expression, operands);
        case list:
            return make_list(operands);
        case map:
            return make_map(operands);
        case index:
            return placing_at(expression.operands[1],
                              [&] { return select(operands[0], *operands[1]); });
        case negation:
            number_for("'-'", *operands[0]);
            return Value(calculate(0, "-", *operands[0]));
        case inversion:
            return Value(!truth_for("'not'", *operands[0]));
        case arithmetic:
            return calculate_chain(expression, operands);
        case comparison:
            return compare_chain(expression, operands);
        default:
            return expression.function->apply({*expression.name + "()", operands});
    }
}

}  // namespace

Value Evaluator::evaluate(const Expression& expression) {
    return expression.remembered ? recall(expression) : compute(expression);
}

Value Evaluator::decide(const Expression& expression, std::string_view user) {
    Value truth = evaluate(expression);
    if (truth.is_known()) {
        placing_at(expression, [&] { return truth_for(user, *truth); });
    }
    return truth;
}

Value Evaluator::compute(const Expression& expression) {
    return placing_at(expression, [&] { return compute_unplaced(expression); });
}

Value Evaluator::compute_unplaced(const Expression& expression) {
    using enum Expression::Kind;

    switch (expression.kind) {
        case literal:
            return Value::view_or_unknown(expression.literal);
        case conjunction:
            return connect(expression, false);
        case disjunction:
            return connect(expression, true);
        case fallback:
            return fall_back(expression);
        case choice:
            return choose(expression);
        default:
            return expression.kind >= gather ? read(expression) : combine(expression);
    }
}

/// An operation that needs all its operands. One that skips the case hides the faults of the
/// others, which may be the very reason for the `if` upstream.
Value Evaluator::combine(const Expression& expression) {
    boost::container::small_vector<Value, 3> operands;
    operands.reserve(expression.operands.size());

    Value absence;
    std::exception_ptr failure;
    for (const Expression& operand : expression.operands) {
        try {
            absence.worsen(operands.emplace_back(evaluate(operand)));
        } catch (const Error&) {
            failure = failure ? failure : std::current_exception();
        }
    }

    if (failure && !absence.skips()) {
        std::rethrow_exception(failure);
    }
    if (!absence.is_known()) {
        return absence;
    }
    return apply_to_known(expression, {operands.data(), operands.size()});
}

/// `and` and `or`, which stop at the first operand that is `decisive`.
Value Evaluator::connect(const Expression& expression, bool decisive) {
    std::span<const Expression> rest = expression.operands;
    while (!rest.empty()) {
        Value truth = decide(rest.front(), decisive ? "'or'" : "'and'");
        rest = rest.subspan(1);

        if (truth.state() == Value::State::unknown) {
            check_names(rest);
        }
        if (!truth.is_known() || truth->get_bool() == decisive) {
            return truth;
        }
    }
    return Value(!decisive);
}

Value Evaluator::fall_back(const Expression& expression) {
    std::span<const Expression> rest = expression.operands;
    while (true) {
        Value value = evaluate(rest.front());
        rest = rest.subspan(1);

        if (value.state() == Value::State::unknown) {
            check_names(rest);
        }
        const bool missing =
            value.state() == Value::State::left_out || (value.is_known() && value->is_null());
        if (!missing || rest.empty()) {
            return value;
        }
    }
}

Value Evaluator::choose(const Expression& expression) {
    Value truth = decide(expression.operands[1], "'if'");
    if (truth.state() == Value::State::unknown) {
        check_names({&expression.operands[0], 1});
        check_names({&expression.operands[2], 1});
    }
    if (!truth.is_known()) {
        return truth;
    }
    return evaluate(expression.operands[truth->get_bool() ? 0 : 2]);
}

/// Branches that may or may not be taken must have their names right. Any other fault of theirs
/// may be just what the condition keeps out.
void Evaluator::check_names(std::span<const Expression> branches) {
    for (const Expression& branch : branches) {
        try {
            evaluate(branch);
        } catch (const Error& error) {
            if (error.fault().code.starts_with("UNKNOWN_")) {
                throw;
            }
        }
    }
}

}  // namespace tenon::workflow
