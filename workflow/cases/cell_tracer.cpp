#include "tenon/workflow/cases/cell_tracer.hpp"

#include <algorithm>
#include <array>

#include "tenon/workflow/expression/file_handle.hpp"
#include "tenon/workflow/expression/formatting.hpp"
#include "tenon/workflow/expression/operators.hpp"

namespace tenon::workflow {
namespace {

/// The functions that give items of their first argument.
constexpr std::array picking_functions = {"where", "min_by", "max_by", "min", "max"};

/// `select` for a trace, which may lack the part.
Value part_of_trace(const Value& trace, const json::value& key) {
    if (!key.is_string()) {
        return trace->is_array() ? select(trace, key) : Value();
    }
    if (trace->is_object()) {
        const json::value* member = trace->get_object().if_contains(key.get_string());
        return member != nullptr ? trace.part(*member) : Value();
    }
    if (!trace->is_array()) {
        return {};
    }

    json::array column;
    for (const json::value& item : trace->get_array()) {
        column.push_back(part_of_trace(Value::view(item), key).take());
    }
    return Value(std::move(column));
}

Value trace_of_row(const json::object& row, const std::string& folder) {
    json::object cells(row.size());
    for (const json::key_value_pair& cell : row) {
        cells[cell.key()] = FileHandle{.path = folder}.to_value();
    }
    return Value(std::move(cells));
}

}  // namespace

std::string CellTracer::folder_at(std::string_view pointer) {
    const Hole* hole = evaluator_.grid().has_tables() ? part_.hole_over(pointer) : nullptr;
    if (hole == nullptr) {
        return part_.scope->directory;
    }

    if (!traces_.contains(hole)) {
        traces_.emplace(hole, trace_hole(*hole));
    }

    boost::system::error_code absent;
    const json::value* found =
        traces_.at(hole)->find_pointer(pointer.substr(hole->pointer.size()), absent);
    const bool is_cell = found != nullptr && registry::is_file_handle(*found);
    return is_cell ? FileHandle::from(*found).path : part_.scope->directory;
}

Value CellTracer::trace_hole(const Hole& hole) {
    return evaluator_.evaluate(hole.expression).is_known() ? trace(hole.expression) : Value();
}

Value CellTracer::trace_template(const Template& part) {
    if (part.holes.empty()) {
        return {};
    }

    return evaluator_.ledger().traces().recall(&part, part.usage->axes, evaluator_.point(), [&] {
        json::value filled = part.literal;
        for (const Hole& hole : part.holes) {
            filled.at_pointer(hole.pointer) = trace_hole(hole).take();
        }
        return Value(std::move(filled));
    });
}

Value CellTracer::trace(const Expression& expression) {
    if (!expression.remembered) {
        return trace_anew(expression);
    }
    return evaluator_.ledger().traces().recall(&expression, expression.free, evaluator_.point(),
                                               [&] { return trace_anew(expression); });
}

Value CellTracer::trace_anew(const Expression& expression) {
    using enum Expression::Kind;
    const std::vector<Expression>& operands = expression.operands;

    switch (expression.kind) {
        case list:
            return trace_list(expression);
        case map:
            return trace_map(expression);
        case index:
            return part_of_trace(trace(operands[0]), *evaluator_.evaluate(operands[1]));
        case arithmetic:
            return trace_sum(expression);
        case fallback:
            return trace_fallback(expression);
        case choice:
            return trace(operands[evaluator_.evaluate(operands[1])->get_bool() ? 0 : 2]);
        case call:
            return trace_call(expression);
        case gather:
            return trace_gather(expression);
        case input: {
            const Template* binding = evaluator_.model().inputs[expression.target].binding;
            return binding != nullptr ? trace_template(*binding) : Value();
        }
        case axis:
            return trace_axis(expression.target);
        default:
            return {};
    }
}

Value CellTracer::trace_list(const Expression& list) {
    json::array items;
    for (const Expression& item : list.operands) {
        items.push_back(trace(item).take());
    }
    return Value(std::move(items));
}

Value CellTracer::trace_map(const Expression& map) {
    json::object members;
    for (std::size_t at = 0; at < map.operands.size(); at += 2) {
        const std::string key = text_of(*evaluator_.evaluate(map.operands[at]));
        members[key] = trace(map.operands[at + 1]).take();
    }
    return Value(std::move(members));
}

/// Only a sum of lists keeps its items whole.
Value CellTracer::trace_sum(const Expression& sum) {
    json::array items;
    for (const Expression& term : sum.operands) {
        const Value real = evaluator_.evaluate(term);
        if (!real->is_array()) {
            return {};
        }

        const Value traced = trace(term);
        if (const json::array* more = traced->if_array()) {
            items.insert(items.end(), more->begin(), more->end());
        } else {
            items.resize(items.size() + real->get_array().size());
        }
    }
    return Value(std::move(items));
}

Value CellTracer::trace_fallback(const Expression& fallback) {
    const auto taken = std::ranges::find_if(fallback.operands, [this](const Expression& operand) {
        const Value value = evaluator_.evaluate(operand);
        return value.is_known() && !value->is_null();
    });
    return taken != fallback.operands.end() ? trace(*taken) : Value();
}

/// Of equal items these functions take the first or all, so equality finds those that they took.
Value CellTracer::trace_call(const Expression& call) {
    if (std::ranges::find(picking_functions, *call.name) == picking_functions.end()) {
        return {};
    }
    const Value traced = trace(call.operands.front());
    if (!traced->is_array()) {
        return {};
    }

    const Value given = evaluator_.evaluate(call.operands.front());
    const json::array& items = given->get_array();
    const json::value* next = items.begin();
    const auto trace_of_next = [&](const json::value& picked) {
        const json::value* found = std::find(next, items.end(), picked);
        next = found + 1;
        return traced->at(static_cast<std::size_t>(found - items.begin()));
    };

    const Value result = evaluator_.evaluate(call);
    if (call.name != "where") {
        return Value(trace_of_next(*result));
    }

    json::array matches;
    for (const json::value& match : result->get_array()) {
        matches.push_back(trace_of_next(match));
    }
    return Value(std::move(matches));
}

Value CellTracer::trace_gather(const Expression& gather) {
    json::array items;
    evaluator_.for_each_item(gather, [&](const Value& item) {
        if (item.is_known()) {
            items.push_back(trace(gather.operands.front()).take());
        }
    });
    return Value(std::move(items));
}

Value CellTracer::trace_axis(AxisId axis) {
    const AxisValues& values = evaluator_.grid()[axis];
    const std::size_t list = values.parents->index_of(evaluator_.point());
    const std::uint32_t entry = evaluator_.point()[axis];

    const auto table = values.table_folders.find(list);
    if (table != values.table_folders.end()) {
        return trace_of_row(values.entries[entry].value->get_object(), table->second);
    }
    return part_of_trace(trace_template(*evaluator_.model().axes[axis].form),
                         entry - values.starts[list]);
}

}  // namespace tenon::workflow
