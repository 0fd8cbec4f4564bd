#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "tenon/workflow/model/fault_list.hpp"
#include "tenon/workflow/model/usage.hpp"

namespace tenon::workflow {

struct Scope;

/// An input, an axis or a node.
struct Definition {
    enum class Kind { input, axis, node };

    Kind kind = Kind::node;
    std::uint32_t id = 0;
};

/// A definition that something names, and where it does so.
struct Dependency {
    Definition on;
    Origin origin;
};

/// A place in a template that an expression fills.
struct Hole {
    std::string pointer;
    Origin origin;
    Expression expression;  ///< Once the template is bound.
};

/// A part of a document, compiled once for all cases: literal JSON with holes.
struct Template {
    enum class Form {
        embedded,     ///< Expressions stand in `${{ }}`.
        condition,    ///< One bare expression, or true or false.
        requirement,  ///< Likewise, and it may name `values`.
    };

    const Scope* scope = nullptr;
    Origin origin;
    Form form = Form::embedded;

    json::value literal;  ///< Each hole holds an unknown.
    std::vector<Hole> holes;

    std::vector<Dependency> dependencies;  ///< Once it is bound.
    std::optional<Usage> usage;            ///< Once it is analysed.

    /// The hole that gives the value at a pointer, or null.
    const Hole* hole_over(std::string_view pointer) const;

    /// A condition as the user wrote it.
    std::string condition_text() const;
};

/// Says whether a key of the outermost map belongs to the template.
using KeyFilter = std::function<bool(std::string_view key)>;

/// Finds the holes of an element, but does not parse them yet.
Template make_template(const Scope* scope, Origin origin, FaultList& faults,
                       const KeyFilter& includes = {});

Template make_condition(const Scope* scope, Origin origin, Template::Form form, FaultList& faults);

}  // namespace tenon::workflow
