#pragma once

#include <pugixml.hpp>
#include <string>

namespace tenon::inkscape {

/// Inkscape quietly draws a placeholder for a `data:` picture that it cannot read. Here it is
/// INVALID_VALUE. `name` is that of the drawing, for messages.
void require_whole_embedded_pictures(const pugi::xml_document& drawing, const std::string& name);

}  // namespace tenon::inkscape
