#include "embedded_pictures.hpp"

#include <algorithm>
#include <array>

#include <boost/algorithm/string/predicate.hpp>
#include <fmt/format.h>

#include "tenon/sdk/adaptor/formats/format_checks.hpp"
#include "tenon/sdk/adaptor/formats/media.hpp"
#include "tenon/sdk/adaptor/formats/xml.hpp"
#include "tenon/sdk/base64.hpp"
#include "tenon/sdk/plugin.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::inkscape {
namespace {

/// Programs break the text into lines, and may leave out its padding.
std::string bytes_of_base64(std::string digits) {
    std::erase_if(digits, [](unsigned char digit) { return digit <= ' ' || digit == '='; });

    std::optional<std::string> bytes = from_base64(std::move(digits));
    if (!bytes) {
        throw_damaged("it holds a character that is not of base64");
    }
    return std::move(*bytes);
}

/// Inkscape tells these apart by their bytes, whatever type the link gives.
bool starts_as_bitmap(std::string_view bytes) {
    constexpr std::array starts = {"\x89PNG", "\xFF\xD8\xFF", "GIF8", "BM", "II", "MM"};
    return std::ranges::any_of(starts, [&](const char* start) { return bytes.starts_with(start); });
}

/// "data:image/png;base64,iVBOR..."
void require_whole_picture(std::string_view link) {
    const std::size_t comma = link.find(',');
    const std::string_view header = link.substr(0, comma);
    if (comma == std::string_view::npos || !boost::contains(header, "base64")) {
        throw_damaged("it is not in base64, the only form that Inkscape reads");
    }

    const std::string bytes = bytes_of_base64(std::string(link.substr(comma + 1)));
    if (boost::contains(header, "image/svg+xml")) {
        parse_xml(bytes);
    } else if (starts_as_bitmap(bytes)) {
        require_uncut_media(bytes);
    } else {
        throw_damaged("it is not PNG, JPEG, GIF, BMP, TIFF or SVG");
    }
}

}  // namespace

void require_whole_embedded_pictures(const pugi::xml_document& drawing, const std::string& name) {
    Check check{.passed = true};
    for (const pugi::xpath_node& found : drawing.select_nodes(
             "//*[local-name()='image' or local-name()='feImage']/@*[local-name()='href']")) {
        const std::string_view link = trimmed(found.attribute().value());
        if (!link.starts_with("data:")) {
            continue;
        }

        const std::string_view id = found.parent().attribute("id").value();
        const std::string picture = id.empty() ? "a picture" : fmt::format("the picture '{}'", id);
        check_reading(check, fmt::format("{} that {} embeds", picture, name),
                      [&] { require_whole_picture(link); });
    }

    if (!check.passed) {
        refuse_parameter("/drawing", valid_utf8(check.message), "embed it again, or link its file");
    }
}

}  // namespace tenon::inkscape
