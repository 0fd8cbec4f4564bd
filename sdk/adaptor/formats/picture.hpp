#pragma once

#include <cstdint>
#include <string_view>

namespace tenon {

struct PictureSize {
    std::uint32_t width = 0;
    std::uint32_t height = 0;

    bool operator==(const PictureSize&) const = default;
};

/// Checks the CRC of every chunk on the way.
PictureSize read_png_size(std::string_view bytes);

/// Checks the marks at its start and its end.
void require_whole_jpeg(std::string_view bytes);

/// Checks its header, its end, and that `startxref` leads to a cross-reference table or stream.
void require_whole_pdf(std::string_view bytes);

}  // namespace tenon
