#pragma once

#include <string>
#include <string_view>

#include "chart.hpp"
#include "palette.hpp"

namespace tenon::plot {

/// In pixels, from the top left.
struct Box {
    double left = 0;
    double top = 0;
    double right = 0;
    double bottom = 0;

    double width() const { return right - left; }

    double height() const { return bottom - top; }

    bool holds(Point point) const {
        return left <= point.x && point.x <= right && top <= point.y && point.y <= bottom;
    }

    Point centre() const { return {(left + right) / 2, (top + bottom) / 2}; }
};

/// The outline of a path, built a piece at a time.
class Outline {
public:
    void move_to(Point point);
    void line_to(Point point);
    void add_line(Point from, Point to);
    void add_box(const Box& box);
    void add_marker(Marker marker, Point centre, double radius);

    const std::string& text() const { return text_; }

private:
    std::string text_;
};

struct Paint {
    std::string_view fill = "none";
    double fill_opacity = 1;
    std::string_view stroke = "none";
    double stroke_width = 1;
    std::string_view dashes = "none";
    bool crisp = false;  ///< Snapped to pixels, so that neighbours show no seam.
};

constexpr double tick_font = 12;
constexpr double label_font = 14;
constexpr double title_font = 17;

enum class Anchor { start, middle, end };

struct Lettering {
    double size = tick_font;
    Anchor anchor = Anchor::start;
    double angle = 0;  ///< Degrees, clockwise.
    std::string_view colour = ink;
    bool bold = false;
};

/// An SVG file being written. It ends in a comment with the digest of all before it.
class Svg {
public:
    Svg(int width, int height, std::string_view title);

    void path(const Outline& outline, const Paint& paint);

    /// `place.y` is the middle of the letters. Any text stays text.
    void text(Point place, std::string_view words, const Lettering& lettering);

    /// Call once.
    std::string finish();

private:
    std::string text_;
};

/// Whether the bytes are, unchanged, those that `Svg::finish` gave.
bool is_intact_svg(std::string_view bytes);

/// An estimate that errs wide, since the reader's font is not known.
double text_width(std::string_view words, double size);

/// Cut short with an ellipsis if it is wider than `room`.
std::string fitted(std::string_view words, double size, double room);

}  // namespace tenon::plot
