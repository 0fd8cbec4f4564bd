#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace tenon {

/// A small file can unpack to any size. More than this in memory is LIMIT_EXCEEDED.
constexpr std::uint64_t unpacked_size_limit = 1UL << 30;

/// Unpacks every member, in constant memory, and checks its CRC.
void require_whole_zip(std::string_view bytes);

/// Nothing if the archive has no such member.
std::optional<std::string> read_zip_member(std::string_view bytes, std::string_view name);

/// Unpacks it, in constant memory, and checks its CRC.
void require_whole_gzip(std::string_view bytes);

std::string read_gzip(std::string_view bytes);

}  // namespace tenon
