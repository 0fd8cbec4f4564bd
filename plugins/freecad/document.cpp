#include "document.hpp"

#include "tenon/sdk/adaptor/formats/archive.hpp"
#include "tenon/sdk/adaptor/formats/format_checks.hpp"
#include "tenon/sdk/adaptor/formats/xml.hpp"
#include "tenon/sdk/parsed_files.hpp"

namespace tenon::freecad {
namespace {

std::set<std::string> filled_attributes(const pugi::xml_document& xml, const char* query) {
    std::set<std::string> values;
    for (const pugi::xpath_node& found : xml.select_nodes(query)) {
        values.insert(found.attribute().value());
    }
    values.erase("");
    return values;
}

Document parse_document(std::string_view bytes) {
    // FreeCAD would open a damaged archive, and leave out the shapes that it cannot read.
    require_whole_zip(bytes);

    const std::optional<std::string> text = read_zip_member(bytes, "Document.xml");
    if (!text) {
        throw_damaged("it holds no Document.xml");
    }

    const pugi::xml_document xml = parse_xml(*text);
    return {.objects = filled_attributes(
                xml, "//ObjectData/Object/@name | //Object/*/Property[@name='Label']/*/@value"),
            .aliases = filled_attributes(xml, "//Cell/@alias"),
            .links = filled_attributes(xml, "//XLink/@file | //XLinkSub/@file"),
            .files = filled_attributes(xml, "//Property[@type='App::PropertyFile']/*/@value")};
}

}  // namespace

std::shared_ptr<const Document> read_document(const Path& location) {
    static ParsedFiles<Document> remembered;
    return remembered.get(location, parse_document);
}

}  // namespace tenon::freecad
