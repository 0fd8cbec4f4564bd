#pragma once

#include "settings.hpp"

namespace tenon::prusaslicer {

/// Copies G-code without the date in its first line.
void copy_without_date(const Path& from, const Path& to);

/// Checks that the G-code is whole, stays on the bed and was made with the requested settings, and
/// returns its figures as values.
Verdict judge_gcode(const Path& location, const Settings& requested);

}  // namespace tenon::prusaslicer
