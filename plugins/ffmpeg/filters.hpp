#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tenon/sdk/adaptor/fonts.hpp"
#include "tenon/sdk/json.hpp"

// What the field `filters` means.

namespace tenon::ffmpeg {

/// The graph with the value of each <name>. INVALID_VALUE for a name without a parameter, a
/// parameter without a use, and a value where FFmpeg would take it for a file or for code.
std::string graph_with_parameters(std::string_view graph, const json::object& parameters);

/// The font files that the graph names. FFmpeg quietly draws with another font if one is missing.
std::vector<std::string> font_files(std::string_view graph);

/// The fonts that the graph names by their family.
std::vector<FontUse> font_uses(std::string_view graph);

}  // namespace tenon::ffmpeg
