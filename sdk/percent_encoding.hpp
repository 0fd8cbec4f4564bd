#pragma once

#include <charconv>
#include <string>
#include <string_view>

#include <fmt/format.h>

namespace tenon {

/// With each %XX replaced by its byte. Any other % stays.
inline std::string percent_decoded(std::string_view text) {
    std::string decoded;
    while (!text.empty()) {
        const std::string_view digits = text.substr(1, 2);
        unsigned char byte = 0;
        const bool is_escape =
            text.front() == '%' &&
            std::from_chars(digits.begin(), digits.end(), byte, 16).ptr - digits.begin() == 2;

        decoded += is_escape ? static_cast<char>(byte) : text.front();
        text.remove_prefix(is_escape ? 3 : 1);
    }
    return decoded;
}

/// A file's path as that of a URI.
inline std::string percent_encoded(std::string_view path) {
    constexpr std::string_view plain =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789/._-~@=,";

    std::string encoded;
    for (const char byte : path) {
        if (plain.find(byte) != std::string_view::npos) {
            encoded += byte;
        } else {
            encoded += fmt::format("%{:02X}", static_cast<unsigned char>(byte));
        }
    }
    return encoded;
}

}  // namespace tenon
