#pragma once

#include <pugixml.hpp>
#include <string>

#include "tenon/sdk/json.hpp"

namespace tenon::shotcut {

/// Sets the field `properties`. INVALID_VALUE for an id or a property that the project lacks, for
/// one that only the editor reads, and for one that MLT takes for a file, a program or markup.
void set_properties(pugi::xml_document& project, const std::string& name,
                    const json::object& properties);

}  // namespace tenon::shotcut
