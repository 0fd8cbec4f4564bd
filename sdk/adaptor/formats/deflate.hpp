#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace tenon {

/// Unpacks one zlib or gzip stream and checks its sum. Nothing if it holds more than `limit`
/// bytes, which is noticed without holding more.
std::optional<std::string> inflate_at_most(std::string_view bytes, std::size_t limit);

/// The bytes as a zlib stream.
std::string deflated(std::string_view bytes);

}  // namespace tenon
