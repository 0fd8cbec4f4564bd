#pragma once

#include <string_view>

#include "tenon/sdk/json.hpp"

// A route's expanded schema describes literal fields. Its authored schema describes what a user may
// write: it accepts every document that can become valid once expressions are evaluated, defaults
// are filled and plain scalars are read as text. Any value but `version` and a code field may
// therefore be an expression, and a condition binds only where no expression can change its result.
// The keywords `unevaluated*` and `$dynamicRef` are left to the expanded schema.
//
// The results hold no `$id` or anchor, and every `$ref` starts with "#". Both functions throw
// INVALID_SCHEMA if `expanded` does not compile.

namespace tenon::registry {

/// The schema of text that holds an expression.
json::object expression_schema();

/// The whole schema of a standalone document. `host_members` maps each further optional member,
/// such as "inputs", to its schema, which is taken as it is. It may refer to "#/$defs/expression".
json::object authored_standalone_schema(const json::value& expanded,
                                        const json::object& host_members);

/// The schema of a node's `with` map, which has no `version`. It brings its own `$defs`, and must
/// be put at `location` of the enclosing schema, given as a `$ref` would: "#/$defs/gmsh".
json::object authored_with_schema(const json::value& expanded, std::string_view location);

}  // namespace tenon::registry
