#pragma once

#include <string>
#include <string_view>

#include "tenon/sdk/plugin.hpp"

// What the two routes share.

namespace tenon::freecad {

Adaptor part_adaptor();
Adaptor assembly_adaptor();

/// With the application, and the outputs and values that both routes have.
RouteDeclaration shared_declaration();

/// The route's schema with the fields of common_fields.json: `model` goes into the object schema at
/// `model_pointer`, and `export` into the top.
std::string with_freecad_fields(std::string_view schema, std::string_view model_pointer);

/// Runs `main` in FreeCAD, and declares `<stem>.step` and its kin as `formats` asks.
Plan freecad_plan(const json::object& fields, std::string_view main, const std::string& stem);

/// The names of the values that are measured on any shape.
std::vector<std::string> measured_value_names(const json::object& fields, bool has_mass);

/// Judges the report, the log, and the exported files against what was measured.
Verdict check_shapes(const CheckRequest& request);

Diagnosis diagnose_freecad(const CheckRequest& request);

}  // namespace tenon::freecad
