#pragma once

#include <pugixml.hpp>

#include "tenon/sdk/include_search.hpp"

namespace tenon::inkscape {

/// Finds the pictures, drawings and style sheets that a drawing links, to any depth, and points its
/// links at their staged names. With `is_staged`, it rewrites the linked drawings likewise.
/// Inkscape would draw a placeholder for a missing file, which is INVALID_VALUE here.
void follow_links(IncludeSearch& search, pugi::xml_document& drawing, bool is_staged);

}  // namespace tenon::inkscape
