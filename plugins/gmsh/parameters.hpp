#pragma once

#include <map>
#include <string>

#include "model.hpp"

namespace tenon::gmsh {

/// A variable's name -> its value in Gmsh's language.
using Settings = std::map<std::string, std::string>;

/// A number, text or a list of numbers in Gmsh's language.
std::string literal_of(const json::value& value, const std::string& pointer);

/// Refuses each parameter that the model lacks, or holds as another type.
Settings read_settings(const json::object& parameters, const Model& model);

}  // namespace tenon::gmsh
