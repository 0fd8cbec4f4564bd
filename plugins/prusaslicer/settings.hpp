#pragma once

#include <map>
#include <string>

#include "tenon/sdk/protocol.hpp"

namespace tenon::prusaslicer {

/// Name -> value, spelt as in an .ini file.
using Settings = std::map<std::string, std::string>;

/// Adds a line of the form "name = value", and ignores any other.
void add_setting(Settings& settings, std::string_view line);

std::string ini_text(const Settings& settings);

/// The field `settings`. Throws INVALID_VALUE for one that would run a program.
Settings requested_settings(const json::object& fields);

/// PrusaSlicer ignores a name that it does not know, and reads a number as far as it can. So this
/// compares the settings asked for with those that the G-code lists.
Check check_settings_taken(const Settings& requested, const Settings& used);

}  // namespace tenon::prusaslicer
