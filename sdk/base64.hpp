#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace tenon {

/// The standard alphabet, padded, on one line.
std::string base64(std::string_view bytes);

/// The padding may be left out. Nothing if a character is not of that alphabet.
std::optional<std::string> from_base64(std::string digits);

}  // namespace tenon
