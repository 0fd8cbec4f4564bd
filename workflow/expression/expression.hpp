#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tenon/registry/placeholder.hpp"
#include "tenon/workflow/expression/origin.hpp"

namespace tenon::workflow {

struct Function;

/// Numbers the inputs, the axes and the nodes of a workflow, each from 0.
using InputId = std::uint32_t;
using AxisId = std::uint32_t;
using NodeId = std::uint32_t;

/// In rising order.
using AxisSet = std::vector<AxisId>;

/// A node that `ok` asks about.
struct Guard {
    NodeId node = 0;
    bool in_branch = false;  ///< It may be left out, since the expression may do without it.
};

/// A node of an expression's tree.
struct Expression {
    enum class Kind {
        literal,
        text,         ///< The operands as text, joined.
        list,         ///< The operands are the items.
        map,          ///< The operands are keys and values in turn.
        index,        ///< a[b], and a.b, whose second operand is literal text.
        negation,     ///< -a
        inversion,    ///< not a
        arithmetic,   ///< From the left, with one of `operators` between each two operands.
        comparison,   ///< Likewise.
        conjunction,  ///< a and b and ...
        disjunction,  ///< a or b or ...
        fallback,     ///< a ?? b ?? ...
        choice,       ///< a if b else c
        call,         ///< `function` of the operands.
        gather,       ///< `name` is "all" or "ok". Operands after the first are axes.
        name,         ///< A bare word. Binding turns it into one of the kinds below.

        input,       ///< inputs.x, where `target` is x.
        axis,        ///< axes.x
        status,      ///< nodes.x.status
        outputs,     ///< nodes.x.outputs, or with a `name` one of them.
        values,      ///< Likewise.
        own_values,  ///< `values`, in `require`.
    };

    Kind kind = Kind::literal;
    Origin origin;
    std::uint32_t begin = 0;  ///< Bytes of the origin's text.
    std::uint32_t end = 0;

    std::vector<Expression> operands;
    json::value literal;
    std::optional<std::string> name;
    std::vector<std::string_view> operators;
    const Function* function = nullptr;
    std::uint32_t target = 0;

    // What follows is known once the whole workflow has been analysed.
    AxisSet free;      ///< The axes that the result varies over.
    AxisSet gathered;  ///< Of a gather.
    std::vector<Guard> guards;
    bool remembered = false;  ///< Worth evaluating only once for each combination of `free`.

    /// As the user wrote it.
    std::string_view text() const { return origin.text().substr(begin, end - begin); }

    /// Takes the place of one that has a fault. Its value is unknown, which causes no further
    /// fault.
    static Expression faulty(Origin origin) {
        return {.origin = origin, .literal = registry::unknown_value()};
    }

    Fault placed(Fault fault) const { return origin.placed_in_text(std::move(fault), begin); }
};

}  // namespace tenon::workflow
