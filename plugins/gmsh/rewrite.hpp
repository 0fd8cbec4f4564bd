#pragma once

#include "model.hpp"
#include "parameters.hpp"

namespace tenon::gmsh {

/// Edits the step's copies of the scripts. Each line keeps its number, for Gmsh's messages.
void rewrite_scripts(const StepRequest& request, const Model& model, const Settings& settings);

/// Defines the parameters that the scripts take from outside, as -setnumber would.
std::string constants_script(const Model& model, const Settings& settings);

}  // namespace tenon::gmsh
