#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "tenon/registry/route.hpp"

namespace tenon::cache {

/// The value of a variable of this process.
std::optional<std::string> environment_value(const std::string& name);

/// One of the user's base directories: the variable's value, or else that folder of HOME.
std::optional<Path> user_directory(const std::string& variable, const std::string& in_home);

/// The PATH that steps get: this process's, or the system's default.
std::string step_search_path();

/// The directories of a PATH, in order, without trailing slashes. A relative one is left out:
/// in a step it would point into the step's own directory.
std::vector<std::string> search_directories(std::string_view search_path);

bool is_executable_file(const Path& path);

/// The first executable file of that name. Links are not resolved.
std::optional<Path> find_program(const std::string& name,
                                 const std::vector<std::string>& directories);

/// Provider -> the program to use, from --application.
using ApplicationPaths = std::map<std::string, Path>;

/// Finds a route's application: by `chosen`, by TENON_<PROVIDER>, or as the route declares.
std::optional<Path> find_application(const registry::Route& route, const ApplicationPaths& chosen);

/// Says that it was not found, which package provides it, and how to point to another copy.
Fault missing_application(const registry::Route& route, const ApplicationPaths& chosen);

}  // namespace tenon::cache
