#pragma once

#include <cstdint>
#include <optional>
#include <pugixml.hpp>

#include "tenon/sdk/json.hpp"

// What the field `cuts` means. A cut that cannot be made is INVALID_VALUE.

namespace tenon::shotcut {

/// A project with one playlist.
pugi::xml_document project_of_cuts(const json::object& fields);

/// Nothing if a cut runs to the end of its clip.
std::optional<std::int64_t> frames_of_cuts(const json::object& fields);

}  // namespace tenon::shotcut
