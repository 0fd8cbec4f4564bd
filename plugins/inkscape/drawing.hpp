#pragma once

#include <pugixml.hpp>

#include "tenon/sdk/include_search.hpp"

namespace tenon::inkscape {

/// A drawing, or an SVG file that it links. INVALID_VALUE if a picture in it is damaged.
pugi::xml_document read_drawing(const ModelFile& file);

/// Sets the fields `text` and `attributes`. INVALID_VALUE if one of them, `object` or `measure` has
/// an id that the drawing lacks.
void edit_drawing(pugi::xml_document& drawing, const std::string& name, const json::object& fields);

}  // namespace tenon::inkscape
