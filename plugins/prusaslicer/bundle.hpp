#pragma once

#include "settings.hpp"

namespace tenon::prusaslicer {

/// The sections of an .ini file by name, such as "print:0.20mm QUALITY". What stands before the
/// first is left out.
using Bundle = std::map<std::string, Settings>;

Bundle parse_bundle(std::string_view text);

/// The settings of the presets that the field `presets` names, with those that they inherit.
/// Throws INVALID_VALUE for a preset that is missing or inherits from itself.
Settings preset_settings(const Bundle& bundle, const json::object& presets);

}  // namespace tenon::prusaslicer
