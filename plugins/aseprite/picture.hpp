#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include <boost/describe/class.hpp>

namespace tenon::aseprite {

/// No picture, and no set of pictures that are held together, has more pixels: 8192 by 8192.
constexpr std::int64_t pixel_limit = 1L << 26;

/// Red, green, blue and alpha, not premultiplied.
using Color = std::array<std::uint8_t, 4>;

constexpr std::size_t alpha = 3;

struct Point {
    std::int64_t x = 0;
    std::int64_t y = 0;
};

BOOST_DESCRIBE_STRUCT(Point, (), (x, y))

struct Size {
    std::int64_t w = 0;
    std::int64_t h = 0;

    std::int64_t area() const { return w * h; }

    auto operator<=>(const Size&) const = default;
};

BOOST_DESCRIBE_STRUCT(Size, (), (w, h))

struct Rect {
    std::int64_t x = 0;
    std::int64_t y = 0;
    std::int64_t w = 0;
    std::int64_t h = 0;

    Size size() const { return {w, h}; }

    bool is_empty() const { return w <= 0 || h <= 0; }

    Rect scaled(int factor) const { return {x * factor, y * factor, w * factor, h * factor}; }

    /// The part that lies within a picture of that size. It may be empty.
    Rect clipped(Size limit) const;

    bool operator==(const Rect&) const = default;
};

BOOST_DESCRIBE_STRUCT(Rect, (), (x, y, w, h))

/// Throws LIMIT_EXCEEDED, naming `what`, if the size has more pixels than the limit.
void require_bounded(Size size, std::string_view what);

class Picture {
public:
    /// Transparent. Throws as `require_bounded` does.
    explicit Picture(Size size);

    Size size() const { return size_; }

    Color& at(std::int64_t x, std::int64_t y) { return pixels_[y * size_.w + x]; }

    const Color& at(std::int64_t x, std::int64_t y) const { return pixels_[y * size_.w + x]; }

    /// What lies outside the picture is transparent.
    Picture cropped(const Rect& part) const;

    /// Each pixel becomes a square.
    Picture scaled(int factor) const;

    /// The box around the pixels that are not transparent, or the first pixel if all are.
    Rect content() const;

    std::string png() const;

    auto operator<=>(const Picture&) const = default;

private:
    Size size_;
    std::vector<Color> pixels_;
};

}  // namespace tenon::aseprite
