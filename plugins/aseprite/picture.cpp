#include "picture.hpp"

#include <zlib.h>

#include <algorithm>

#include <boost/endian/buffers.hpp>
#include <fmt/format.h>

#include "tenon/sdk/adaptor/formats/deflate.hpp"
#include "tenon/sdk/adaptor/formats/native_file.hpp"

namespace tenon::aseprite {
namespace {

std::string png_number(std::uint32_t number) {
    const boost::endian::big_uint32_buf_t bytes(number);
    return {reinterpret_cast<const char*>(bytes.data()), sizeof bytes};
}

void add_png_chunk(std::string& png, std::string_view type, std::string_view data) {
    png += png_number(data.size());

    const std::size_t start = png.size();
    png += type;
    png += data;
    png += png_number(crc32_z(0, reinterpret_cast<const Bytef*>(&png[start]), png.size() - start));
}

}  // namespace

Rect Rect::clipped(Size limit) const {
    const std::int64_t left = std::max<std::int64_t>(x, 0);
    const std::int64_t top = std::max<std::int64_t>(y, 0);
    return {left, top, std::min(x + w, limit.w) - left, std::min(y + h, limit.h) - top};
}

void require_bounded(Size size, std::string_view what) {
    if (size.w > pixel_limit || size.h > pixel_limit || size.area() > pixel_limit) {
        throw_too_large(fmt::format("{} has {} by {} pixels, and the limit is {} in all", what,
                                    size.w, size.h, pixel_limit));
    }
}

Picture::Picture(Size size) : size_(size) {
    require_bounded(size, "a picture");
    pixels_.resize(size.area());
}

Picture Picture::cropped(const Rect& part) const {
    Picture result(part.size());

    const Rect inside = part.clipped(size_);
    if (inside.is_empty()) {
        return result;
    }
    for (std::int64_t y = inside.y; y < inside.y + inside.h; ++y) {
        std::copy_n(&at(inside.x, y), inside.w, &result.at(inside.x - part.x, y - part.y));
    }
    return result;
}

Picture Picture::scaled(int factor) const {
    if (factor == 1) {
        return *this;
    }

    Picture result({size_.w * factor, size_.h * factor});
    for (std::int64_t y = 0; y < result.size_.h; ++y) {
        for (std::int64_t x = 0; x < size_.w; ++x) {
            std::fill_n(&result.at(x * factor, y), factor, at(x, y / factor));
        }
    }
    return result;
}

Rect Picture::content() const {
    Point first{size_.w, size_.h};
    Point last{-1, -1};
    for (std::int64_t y = 0; y < size_.h; ++y) {
        for (std::int64_t x = 0; x < size_.w; ++x) {
            if (at(x, y)[alpha] != 0) {
                first = {std::min(first.x, x), std::min(first.y, y)};
                last = {std::max(last.x, x), y};
            }
        }
    }

    if (last.x < 0) {
        return {0, 0, 1, 1};
    }
    return {first.x, first.y, last.x - first.x + 1, last.y - first.y + 1};
}

std::string Picture::png() const {
    constexpr std::string_view rgba_of_8_bits("\x08\x06\0\0\0", 5);
    constexpr char no_filter = 0;  // Flat colours pack best as they are.

    std::string rows;
    rows.reserve(pixels_.size() * sizeof(Color) + size_.h);
    for (std::int64_t y = 0; y < size_.h; ++y) {
        rows += no_filter;
        rows.append(reinterpret_cast<const char*>(&at(0, y)), size_.w * sizeof(Color));
    }

    std::string header = png_number(size_.w) + png_number(size_.h);
    header += rgba_of_8_bits;

    std::string png = "\x89PNG\r\n\x1A\n";
    add_png_chunk(png, "IHDR", header);
    add_png_chunk(png, "IDAT", deflated(rows));
    add_png_chunk(png, "IEND", "");
    return png;
}

}  // namespace tenon::aseprite
