#pragma once

#include <cstdint>
#include <string_view>

#include "tenon/sdk/adaptor/formats/format_checks.hpp"

// What the readers of media.hpp share. Bytes that are not there are DAMAGED_FILE.

namespace tenon::media_detail {

[[noreturn]] inline void throw_cut_short() {
    throw_damaged("it is cut short");
}

inline std::string_view bytes_at(std::string_view bytes, std::uint64_t offset, std::uint64_t size) {
    if (offset > bytes.size() || size > bytes.size() - offset) {
        throw_cut_short();
    }
    return bytes.substr(offset, size);
}

inline std::string_view take_bytes(std::string_view& rest, std::uint64_t size) {
    const std::string_view taken = bytes_at(rest, 0, size);
    rest.remove_prefix(size);
    return taken;
}

/// An unsigned number of up to eight bytes, the highest first.
inline std::uint64_t big_at(std::string_view bytes, std::uint64_t offset, std::uint64_t size) {
    std::uint64_t number = 0;
    for (const char byte : bytes_at(bytes, offset, size)) {
        number = number << 8 | static_cast<unsigned char>(byte);
    }
    return number;
}

/// The same with the lowest byte first.
inline std::uint64_t little_at(std::string_view bytes, std::uint64_t offset, std::uint64_t size) {
    std::uint64_t number = 0;
    for (std::uint64_t index = size; index > 0; --index) {
        number = number << 8 | big_at(bytes, offset + index - 1, 1);
    }
    return number;
}

/// Zero if the divisor is zero.
inline double quotient(std::uint64_t dividend, std::uint64_t divisor) {
    return divisor == 0 ? 0 : static_cast<double>(dividend) / static_cast<double>(divisor);
}

void require_uncut_mp4(std::string_view bytes);
void require_uncut_matroska(std::string_view bytes);
void require_uncut_ogg(std::string_view bytes);

}  // namespace tenon::media_detail
