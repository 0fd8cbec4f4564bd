#pragma once

#include <pugixml.hpp>
#include <string>
#include <vector>

#include "tenon/sdk/adaptor/fonts.hpp"

namespace tenon::inkscape {

/// The families that the letters of a drawing are set in, by its attributes, styles and sheets and
/// the imported `sheets`. A family that no letter takes is no use, nor is that of a hidden text.
std::vector<FontUse> font_uses(const pugi::xml_document& drawing, std::vector<std::string> sheets);

}  // namespace tenon::inkscape
