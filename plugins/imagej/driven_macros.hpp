#pragma once

#include <map>
#include <string>

#include "tenon/sdk/include_search.hpp"

namespace tenon::imagej {

/// What the driver runs.
constexpr const char* driven_macro = "tenon-macro.ijm";

/// The user's macro and those that it runs, as ImageJ is to get them: name -> text. `opening` is a
/// statement to start with. The search also comes to know every file that they open.
std::map<std::string, std::string> driven_macros(IncludeSearch& search, const json::object& fields,
                                                 const std::string& opening);

/// The macro that does what the field `measure` asks for.
std::string measuring_macro(json::object measure, const std::string& opening);

}  // namespace tenon::imagej
