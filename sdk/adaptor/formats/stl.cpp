#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include <boost/endian/conversion.hpp>

#include "tenon/sdk/adaptor/formats/format_checks.hpp"
#include "tenon/sdk/adaptor/formats/geometry.hpp"
#include "tenon/sdk/number.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon {
namespace {

/// x, y and z of each corner.
using StlTriangle = std::array<double, 9>;

constexpr std::size_t stl_count_offset = 80;
constexpr std::size_t stl_header_size = 84;
constexpr std::size_t stl_triangle_size = 50;
constexpr std::size_t stl_normal_size = 12;

std::uint32_t stl_word(std::string_view bytes, std::size_t offset) {
    return boost::endian::load_little_u32(reinterpret_cast<const unsigned char*>(&bytes[offset]));
}

/// Adds the signed volume of the tetrahedron between the triangle and the origin.
void add_stl_triangle(StlSummary& summary, const StlTriangle& triangle) {
    const auto [ax, ay, az, bx, by, bz, cx, cy, cz] = triangle;
    const double determinant =
        ax * (by * cz - bz * cy) + ay * (bz * cx - bx * cz) + az * (bx * cy - by * cx);
    if (!std::isfinite(determinant)) {
        throw_damaged("a corner of a triangle is not a number");
    }

    summary.volume += determinant / 6;
    ++summary.triangles;
}

/// The size that a binary file with this header has.
std::size_t binary_stl_size(std::string_view bytes) {
    const std::size_t count =
        bytes.size() < stl_header_size ? 0 : stl_word(bytes, stl_count_offset);
    return stl_header_size + stl_triangle_size * count;
}

StlSummary read_binary_stl(std::string_view bytes) {
    StlSummary summary;
    for (std::size_t start = stl_header_size; start < bytes.size(); start += stl_triangle_size) {
        StlTriangle triangle{};
        for (std::size_t i = 0; i < triangle.size(); ++i) {
            const std::size_t offset = start + stl_normal_size + i * sizeof(float);
            triangle[i] = std::bit_cast<float>(stl_word(bytes, offset));
        }
        add_stl_triangle(summary, triangle);
    }
    return summary;
}

std::string_view take_stl_token(std::string_view& text) {
    text = trimmed(text);
    const std::string_view token = text.substr(0, text.find_first_of(" \t\r\n"));
    text.remove_prefix(token.size());
    return token;
}

StlSummary read_text_stl(std::string_view text) {
    StlSummary summary;
    StlTriangle triangle{};
    std::size_t filled = 0;
    bool is_closed = false;

    while (!text.empty()) {
        std::string_view line = text.substr(0, text.find('\n'));
        text.remove_prefix(std::min(line.size() + 1, text.size()));

        const std::string_view keyword = take_stl_token(line);
        is_closed = keyword.empty() ? is_closed : keyword == "endsolid";
        if (keyword != "vertex") {
            continue;
        }

        for (int axis = 0; axis < 3; ++axis) {
            triangle[filled++] = parse_double(take_stl_token(line)).value_or(NAN);
        }
        if (filled == triangle.size()) {
            add_stl_triangle(summary, triangle);
            filled = 0;
        }
    }

    if (!is_closed || filled != 0) {
        throw_damaged("the list of triangles is cut short");
    }
    return summary;
}

}  // namespace

bool holds_all_stl_triangles(std::string_view bytes) {
    return bytes.size() >= binary_stl_size(bytes);
}

StlSummary read_stl(std::string_view bytes) {
    // The header of a binary file may start with "solid" too.
    if (bytes.size() == binary_stl_size(bytes)) {
        return read_binary_stl(bytes);
    }
    if (!trimmed(bytes).starts_with("solid")) {
        throw_damaged("its size does not match its number of triangles");
    }
    return read_text_stl(bytes);
}

}  // namespace tenon
