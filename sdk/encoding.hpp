#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace tenon {

struct Converted {
    std::string text;         ///< In UTF-8, up to the first byte that is not of the encoding.
    std::string_view unread;  ///< From that byte on. Empty if all were sound.
};

/// Nothing if iconv knows no such encoding.
std::optional<Converted> to_utf8(std::string_view bytes, const std::string& encoding);

}  // namespace tenon
