#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tenon/sdk/protocol.hpp"

namespace tenon {

/// A route's schema with `script`, `parameters`, `files` and `outputs` (see script_fields.json).
/// Where the schema has such a field itself, its own keywords win: `{"description": "..."}` only
/// rewords one.
std::string with_script_fields(std::string_view schema);

/// A path in the step's directory as the user wrote it, with "./out" and "out/" read as "out".
/// One that leads out of that directory is INVALID_VALUE at `pointer`.
std::string step_path(std::string_view written, const std::string& pointer);

/// Adds each entry of the field `outputs`. Call it after adding the route's own outputs, since it
/// refuses their names.
void add_declared_outputs(Plan& plan, const json::object& fields);

/// Adds the keys of the field `values` to the names of the route's own values, and refuses one that
/// is among those.
void add_declared_value_names(std::vector<std::string>& names, const json::object& fields);

}  // namespace tenon
