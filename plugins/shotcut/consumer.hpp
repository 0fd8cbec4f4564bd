#pragma once

#include <pugixml.hpp>

#include "tenon/sdk/json.hpp"

namespace tenon::shotcut {

/// Tells melt what to write, and how to encode it. A consumer on the command line would start
/// before the project is read, and with a size of its own would force 25 frames a second on it.
void add_consumer(pugi::xml_document& project, const json::object& fields);

/// MLT ignores an option or a pixel format that the encoder does not have. Here it is
/// INVALID_VALUE.
void require_effective_encoding(const json::object& fields);

}  // namespace tenon::shotcut
