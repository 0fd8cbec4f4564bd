#include "tenon/sdk/adaptor/formats/picture.hpp"

#include <zlib.h>

#include <algorithm>
#include <charconv>

#include <boost/endian/conversion.hpp>

#include "tenon/sdk/adaptor/formats/format_checks.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon {
namespace {

struct PngChunk {
    std::string_view type;
    std::string_view data;
};

std::uint32_t png_number(std::string_view bytes, std::size_t offset) {
    return boost::endian::load_big_u32(reinterpret_cast<const unsigned char*>(&bytes[offset]));
}

/// A chunk is its length, its type, its data, and a CRC of the last two.
PngChunk take_png_chunk(std::string_view& rest) {
    constexpr std::size_t frame = 12;
    if (rest.size() < frame || png_number(rest, 0) > rest.size() - frame) {
        throw_damaged("the picture is cut short");
    }

    const std::size_t length = png_number(rest, 0);
    const std::string_view summed = rest.substr(4, length + 4);
    if (crc32_z(0, reinterpret_cast<const Bytef*>(summed.data()), summed.size()) !=
        png_number(rest, length + 8)) {
        throw_damaged("a chunk of the picture does not match its CRC");
    }

    rest.remove_prefix(length + frame);
    return {.type = summed.substr(0, 4), .data = summed.substr(4)};
}

}  // namespace

PictureSize read_png_size(std::string_view bytes) {
    constexpr std::string_view signature = "\x89PNG\r\n\x1A\n";
    constexpr std::size_t header_size = 13;

    if (!bytes.starts_with(signature)) {
        throw_damaged("it is not a PNG picture");
    }
    bytes.remove_prefix(signature.size());

    const PngChunk header = take_png_chunk(bytes);
    if (header.type != "IHDR" || header.data.size() != header_size) {
        throw_damaged("the picture has no header");
    }

    bool has_pixels = false;
    for (PngChunk chunk = header; chunk.type != "IEND"; chunk = take_png_chunk(bytes)) {
        has_pixels = has_pixels || chunk.type == "IDAT";
    }
    if (!has_pixels) {
        throw_damaged("the picture has no pixels");
    }
    return {.width = png_number(header.data, 0), .height = png_number(header.data, 4)};
}

void require_whole_jpeg(std::string_view bytes) {
    if (!bytes.starts_with("\xFF\xD8\xFF")) {
        throw_damaged("it is not a JPEG picture");
    }
    if (!bytes.ends_with("\xFF\xD9")) {
        throw_damaged("the picture is cut short");
    }
}

void require_whole_pdf(std::string_view bytes) {
    constexpr std::string_view keyword = "startxref";

    if (!bytes.starts_with("%PDF-")) {
        throw_damaged("it is not a PDF document");
    }
    const std::size_t keyword_at = bytes.rfind(keyword);
    if (keyword_at == std::string_view::npos || !trimmed(bytes).ends_with("%%EOF")) {
        throw_damaged("the document is cut short");
    }

    const std::string_view digits = trimmed(bytes.substr(keyword_at + keyword.size()));
    std::size_t offset = bytes.size();
    std::from_chars(digits.data(), digits.data() + digits.size(), offset);

    const std::string_view table = trimmed(bytes.substr(std::min(offset, bytes.size()), 32));
    if (!table.starts_with("xref") && table.find(" obj") == std::string_view::npos) {
        throw_damaged("the document's cross-reference table is not where it says");
    }
}

}  // namespace tenon
