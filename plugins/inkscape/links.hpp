#pragma once

#include <pugixml.hpp>
#include <string>
#include <vector>

#include "tenon/sdk/include_search.hpp"

namespace tenon::inkscape {

struct LinkedStyles {
    std::vector<std::string> sheets;  ///< The text of each that is imported.
    std::vector<std::string> fonts;   ///< The staged name of each that a `@font-face` loads.
};

/// Finds the pictures, drawings, fonts and style sheets that a drawing links, to any depth, and
/// points its links at their staged names. With a `step_directory`, it rewrites the linked files
/// likewise. Inkscape would draw a placeholder for a missing file, which is INVALID_VALUE here, as
/// is a name in `files` that nothing links.
LinkedStyles follow_links(IncludeSearch& search, pugi::xml_document& drawing,
                          const json::object& fields, const std::optional<Path>& step_directory);

}  // namespace tenon::inkscape
