#pragma once

#include <pugixml.hpp>
#include <string>

namespace tenon::inkscape {

/// Inkscape ignores a value that it cannot read. For a colour, a length, a transform, a link within
/// the drawing and the common keywords, that is INVALID_VALUE at `pointer`. Any other passes.
void require_readable_value(pugi::xml_node element, const std::string& name,
                            const std::string& value, const std::string& pointer);

}  // namespace tenon::inkscape
