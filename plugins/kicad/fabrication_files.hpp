#pragma once

#include <cstddef>
#include <string_view>

// Readers of what KiCad writes. Each throws DAMAGED_FILE unless the bytes are a whole file.

namespace tenon::kicad {

/// It must state its format, define each aperture that it uses, and have its end mark.
void require_whole_gerber(std::string_view bytes);

/// The holes and slots of an Excellon file.
std::size_t count_holes(std::string_view bytes);

/// The errors and warnings of a rule check, which must be as many as its headings say.
std::size_t count_findings(std::string_view bytes);

}  // namespace tenon::kicad
