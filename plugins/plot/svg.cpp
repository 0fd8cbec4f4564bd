#include "svg.hpp"

#include <cmath>
#include <iterator>

#include <boost/locale/utf.hpp>
#include <fmt/format.h>

#include "tenon/sdk/digest.hpp"

namespace tenon::plot {
namespace {

constexpr std::string_view closing_tag = "</svg>\n";

/// To a hundredth of a pixel, which is finer than any print.
double rounded(double pixels) {
    return std::round(pixels * 100) / 100 + 0.0;
}

/// Removes the first character from the text, and gives it with its bytes.
std::pair<char32_t, std::string_view> take_character(std::string_view& text) {
    const char* end = text.begin();
    const char32_t character = boost::locale::utf::utf_traits<char>::decode(end, text.end());
    const std::string_view bytes(text.begin(), end);
    text.remove_prefix(bytes.size());
    return {character, bytes};
}

std::string escaped(std::string_view words) {
    std::string xml;
    while (!words.empty()) {
        const auto [character, bytes] = take_character(words);
        if (character == '&' || character == '<' || character == '>') {
            xml += fmt::format("&#{};", static_cast<int>(character));
        } else if (character < ' ' || character == 0xFFFE || character == 0xFFFF) {
            // XML has no way to write most of these.
            xml += ' ';
        } else {
            xml += bytes;
        }
    }
    return xml;
}

double character_width(char32_t character) {
    constexpr char32_t first_wide_script = 0x2E80;
    const auto is_in = [character](std::u32string_view set) {
        return set.find(character) != std::u32string_view::npos;
    };

    if (character >= first_wide_script || is_in(U"mMW@%…")) {
        return 1;
    }
    if (is_in(U"w−×+=<>&")) {
        return 0.84;
    }
    if (is_in(U" .,:;'|!ijlI")) {
        return 0.32;
    }
    if (is_in(U"frt-()[]/⁻⁰¹²³⁴⁵⁶⁷⁸⁹")) {
        return 0.42;
    }
    return character >= 'A' && character <= 'Z' ? 0.72 : 0.635;
}

std::string ending_for(std::string_view body) {
    return fmt::format("<!-- sha256 of the lines above: {} -->\n{}", Digest::of(body).hex(),
                       closing_tag);
}

}  // namespace

void Outline::move_to(Point point) {
    fmt::format_to(std::back_inserter(text_), "M{} {}", rounded(point.x), rounded(point.y));
}

void Outline::line_to(Point point) {
    fmt::format_to(std::back_inserter(text_), "L{} {}", rounded(point.x), rounded(point.y));
}

void Outline::add_line(Point from, Point to) {
    move_to(from);
    line_to(to);
}

void Outline::add_box(const Box& box) {
    move_to({box.left, box.top});
    fmt::format_to(std::back_inserter(text_), "H{}V{}H{}z", rounded(box.right), rounded(box.bottom),
                   rounded(box.left));
}

void Outline::add_marker(Marker marker, Point centre, double radius) {
    const auto [x, y] = centre;
    const auto out = std::back_inserter(text_);

    // The factors give the shapes about the same area.
    switch (marker) {
        case Marker::circle:
            move_to({x - radius, y});
            fmt::format_to(out, "a{0} {0} 0 1 0 {1} 0a{0} {0} 0 1 0 -{1} 0", rounded(radius),
                           2 * rounded(radius));
            break;
        case Marker::square:
            add_box({x - 0.9 * radius, y - 0.9 * radius, x + 0.9 * radius, y + 0.9 * radius});
            break;
        case Marker::triangle:
            move_to({x, y - 1.4 * radius});
            fmt::format_to(out, "l{} {}h{}z", rounded(1.25 * radius), rounded(2.2 * radius),
                           rounded(-2.5 * radius));
            break;
        case Marker::diamond:
            move_to({x, y - 1.3 * radius});
            fmt::format_to(out, "l{0} {0}l-{0} {0}l-{0} -{0}z", rounded(1.3 * radius));
            break;
    }
}

Svg::Svg(int width, int height, std::string_view title)
    : text_(fmt::format(
          "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{0}\" height=\"{1}\" "
          "viewBox=\"0 0 {0} {1}\" role=\"img\" font-family=\"Helvetica, Arial, sans-serif\" "
          "stroke-linejoin=\"round\">\n"
          "<title>{2}</title>\n"
          "<rect width=\"{0}\" height=\"{1}\" fill=\"white\"/>\n",
          width, height, escaped(title))) {}

void Svg::path(const Outline& outline, const Paint& paint) {
    if (outline.text().empty()) {
        return;
    }

    const auto out = std::back_inserter(text_);
    fmt::format_to(out, R"(<path fill="{}")", paint.fill);
    if (paint.fill_opacity < 1) {
        fmt::format_to(out, R"( fill-opacity="{}")", rounded(paint.fill_opacity));
    }
    if (paint.stroke != "none") {
        fmt::format_to(out, R"( stroke="{}" stroke-width="{}")", paint.stroke, paint.stroke_width);
    }
    if (paint.dashes != "none") {
        fmt::format_to(out, R"( stroke-dasharray="{}")", paint.dashes);
    }
    if (paint.crisp) {
        text_ += R"( shape-rendering="crispEdges")";
    }
    fmt::format_to(out, " d=\"{}\"/>\n", outline.text());
}

void Svg::text(Point place, std::string_view words, const Lettering& lettering) {
    if (words.empty()) {
        return;
    }
    constexpr const char* anchors[] = {"start", "middle", "end"};

    // Not every program knows `dominant-baseline`, so the baseline is placed by hand.
    const double baseline = place.y + 0.35 * lettering.size;
    const auto out = std::back_inserter(text_);
    fmt::format_to(out, R"(<text x="{}" y="{}" font-size="{}" text-anchor="{}" fill="{}")",
                   rounded(place.x), rounded(baseline), rounded(lettering.size),
                   anchors[static_cast<int>(lettering.anchor)], lettering.colour);
    if (lettering.bold) {
        text_ += R"( font-weight="bold")";
    }
    if (lettering.angle != 0) {
        fmt::format_to(out, " transform=\"rotate({} {} {})\"", lettering.angle, rounded(place.x),
                       rounded(place.y));
    }
    fmt::format_to(out, ">{}</text>\n", escaped(words));
}

std::string Svg::finish() {
    text_ += ending_for(text_);
    return std::move(text_);
}

bool is_intact_svg(std::string_view bytes) {
    const std::string_view body = bytes.substr(0, bytes.rfind("<!--"));
    return bytes.substr(body.size()) == ending_for(body);
}

double text_width(std::string_view words, double size) {
    double width = 0;
    while (!words.empty()) {
        width += size * character_width(take_character(words).first);
    }
    return width;
}

std::string fitted(std::string_view words, double size, double room) {
    if (std::floor(text_width(words, size)) <= room) {
        return std::string(words);
    }

    std::string kept;
    double width = text_width("…", size);
    while (!words.empty()) {
        const auto [character, bytes] = take_character(words);
        width += size * character_width(character);
        if (width > room) {
            break;
        }
        kept += bytes;
    }
    return kept + "…";
}

}  // namespace tenon::plot
