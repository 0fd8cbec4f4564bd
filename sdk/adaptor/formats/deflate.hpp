#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace tenon {

enum class StreamHeader { gzip, gzip_or_zlib };

/// Unpacks the stream at the start of `bytes` and checks its sum. `take` gets a block at a time,
/// and returns whether to go on. Gives the bytes that were not read.
std::string_view inflate_stream(std::string_view bytes, StreamHeader header,
                                const std::function<bool(std::string_view)>& take);

/// Unpacks one zlib or gzip stream and checks its sum. Nothing if it holds more than `limit`
/// bytes, which is noticed without holding more.
std::optional<std::string> inflate_at_most(std::string_view bytes, std::size_t limit);

/// The bytes as a zlib stream.
std::string deflated(std::string_view bytes);

}  // namespace tenon
