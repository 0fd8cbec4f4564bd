#pragma once

#include <pugixml.hpp>
#include <string>

namespace tenon::inkscape {

/// Replaces all that a text, a flowed text or a span says, in the style of its first letter.
/// Another element, or several lines for what can show only one, is INVALID_VALUE at `pointer`.
void set_text(pugi::xml_node element, const std::string& text, const std::string& pointer);

}  // namespace tenon::inkscape
