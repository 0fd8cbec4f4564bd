#include "tenon/sdk/adaptor/formats/xml.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "tenon/sdk/adaptor/formats/format_checks.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon {

pugi::xml_document parse_xml(std::string_view bytes) {
    pugi::xml_document document;
    const pugi::xml_parse_result result = document.load_buffer(bytes.data(), bytes.size());

    if (!result) {
        const std::string_view before = bytes.substr(0, result.offset);
        throw_damaged(fmt::format("line {} is not XML: {}", std::ranges::count(before, '\n') + 1,
                                  result.description()));
    }
    return document;
}

pugi::xml_document parse_vtk_xml(std::string_view bytes) {
    const std::string end = "</VTKFile>";
    if (!trimmed(bytes).ends_with(end)) {
        throw_damaged("it is cut short, or is not one of VTK's XML files");
    }

    const std::size_t appended = bytes.find("<AppendedData");
    if (appended == std::string_view::npos) {
        return parse_xml(bytes);
    }
    return parse_xml(std::string(bytes.substr(0, appended)) + end);
}

}  // namespace tenon
