#pragma once

#include <pugixml.hpp>
#include <string_view>

namespace tenon {

/// No external entity or DTD is ever read.
pugi::xml_document parse_xml(std::string_view bytes);

/// One of VTK's XML files, without its appended data, which need not be XML.
pugi::xml_document parse_vtk_xml(std::string_view bytes);

}  // namespace tenon
