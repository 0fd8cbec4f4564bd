#pragma once

#include <string>
#include <string_view>

namespace tenon {

/// The standard alphabet, padded, on one line.
std::string base64(std::string_view bytes);

}  // namespace tenon
