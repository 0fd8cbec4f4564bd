#pragma once

#include <pugixml.hpp>
#include <string>

namespace tenon::inkscape {

/// A style property goes into the element's own style, since that wins over an attribute and over a
/// style sheet. INVALID_VALUE at `pointer` for a name that the element cannot have, and for a value
/// that Inkscape cannot read, or that would be a link, a script or a further property.
void set_attribute(pugi::xml_node element, const std::string& name, const std::string& value,
                   const std::string& pointer);

/// Whether a value has a url() that is not of the form url(#id).
bool has_outside_url(std::string_view value);

}  // namespace tenon::inkscape
