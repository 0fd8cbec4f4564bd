#pragma once

#include <string>
#include <string_view>

#include "tenon/sdk/json.hpp"

namespace tenon::ffmpeg {

/// The value of an option. Text must be a word, such as "slow", "#102030@0.5", "2.5M", "16:9"
/// or "+faststart", which can be neither a path, a name with an extension, an address nor a further
/// option. Anything else is INVALID_VALUE at `pointer`.
std::string plain_value(const json::value& value, const std::string& pointer);

/// `parts` has a space between them.
bool holds_any(std::string_view text, std::string_view parts);

}  // namespace tenon::ffmpeg
