#include "outline.hpp"

#include <fmt/format.h>

#include "tenon/sdk/adaptor/formats/archive.hpp"
#include "tenon/sdk/adaptor/formats/format_checks.hpp"
#include "tenon/sdk/adaptor/formats/xml.hpp"
#include "tenon/sdk/percent_encoding.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::calc {
namespace {

/// The texts of an attribute of every such element, whatever the prefixes of their namespaces.
std::vector<std::string> attribute_texts(const pugi::xml_document& document,
                                         std::string_view element, std::string_view attribute) {
    const std::string query =
        fmt::format("/descendant::*[local-name()='{}']/@*[local-name()='{}']", element, attribute);

    std::vector<std::string> texts;
    for (const pugi::xpath_node& found : document.select_nodes(query.c_str())) {
        texts.emplace_back(found.attribute().value());
    }
    return texts;
}

std::string link_target(std::string_view url) {
    constexpr std::string_view local = "file://";
    if (url.starts_with(local)) {
        url.remove_prefix(local.size());
    }
    return percent_decoded(url);
}

/// A zipped file counts as a folder: its own members have plain names, and its neighbours "../".
void add_document_link(Outline& outline, std::string_view url, bool is_data, bool is_zipped) {
    constexpr std::string_view out_of_zip = "../";

    if (is_zipped && url.starts_with(out_of_zip)) {
        url.remove_prefix(out_of_zip.size());
    } else if (url.empty() ||
               (is_zipped && url.find(':') == std::string_view::npos && !url.starts_with('/'))) {
        return;
    }
    outline.links.push_back({.target = link_target(url), .is_data = is_data});
}

/// A sheet that is linked as a whole, or the hidden one named 'URL'#Sheet that holds what formulas
/// last saw of another workbook. For those Calc reads the link as a zipped file's even in a flat
/// one, and goes by the name unless it starts with "../".
void add_sheet_link(Outline& outline, const pugi::xml_node& source, bool is_zipped) {
    const std::string_view url = source.attribute("xlink:href").value();
    const std::string_view name = source.parent().attribute("table:name").value();

    if (!name.starts_with('\'')) {
        add_document_link(outline, url, true, is_zipped);
    } else if (url.starts_with("../")) {
        add_document_link(outline, url, true, true);
    } else {
        add_document_link(outline, name.substr(1, name.find("'#") - 1), true, false);
    }
}

Outline open_document_outline(std::string_view xml, bool is_zipped) {
    const pugi::xml_document document = parse_xml(xml);
    if (!document.select_node("/*/*/*[local-name()='spreadsheet']")) {
        return {};
    }

    Outline outline{.is_known = true, .sheets = attribute_texts(document, "table", "name")};
    for (const char* element : {"named-range", "named-expression", "database-range"}) {
        const std::vector<std::string> names = attribute_texts(document, element, "name");
        outline.names.insert(outline.names.end(), names.begin(), names.end());
    }

    for (const pugi::xpath_node& source :
         document.select_nodes("/*/*/*/*/*[local-name()='table-source']")) {
        add_sheet_link(outline, source.node(), is_zipped);
    }
    for (const std::string_view element : {"cell-range-source", "image"}) {
        for (const std::string& url : attribute_texts(document, element, "href")) {
            add_document_link(outline, url, element != "image", is_zipped);
        }
    }
    return outline;
}

/// The members xl/<before>1<after>, xl/<before>2<after> and so on.
std::vector<pugi::xml_document> numbered_members(std::string_view zip, std::string_view before,
                                                 std::string_view after) {
    std::vector<pugi::xml_document> members;
    while (const auto xml =
               read_zip_member(zip, fmt::format("xl/{}{}{}", before, members.size() + 1, after))) {
        members.push_back(parse_xml(*xml));
    }
    return members;
}

Outline excel_outline(std::string_view zip, std::string_view workbook_xml) {
    const pugi::xml_document workbook = parse_xml(workbook_xml);
    Outline outline{.is_known = true,
                    .sheets = attribute_texts(workbook, "sheet", "name"),
                    .names = attribute_texts(workbook, "definedName", "name")};

    for (const pugi::xml_document& table : numbered_members(zip, "tables/table", ".xml")) {
        outline.names.emplace_back(table.document_element().attribute("displayName").value());
    }
    for (const pugi::xml_document& relations :
         numbered_members(zip, "externalLinks/_rels/externalLink", ".xml.rels")) {
        const pugi::xml_node first = relations.document_element().first_child();
        outline.links.push_back(
            {.target = link_target(first.attribute("Target").value()), .is_data = true});
    }
    return outline;
}

}  // namespace

Outline read_outline(std::string_view bytes) {
    if (bytes.empty()) {
        throw_damaged("it is empty");
    }
    if (without_bom(bytes).starts_with("<?xml")) {
        return open_document_outline(bytes, false);
    }
    if (!bytes.starts_with("PK")) {
        return {};
    }

    require_whole_zip(bytes);
    const std::string manifest = read_zip_member(bytes, "META-INF/manifest.xml").value_or("");
    if (manifest.find("encryption-data") != std::string::npos) {
        throw_damaged("it needs a password");
    }

    if (const auto workbook = read_zip_member(bytes, "xl/workbook.xml")) {
        return excel_outline(bytes, *workbook);
    }
    if (const auto content = read_zip_member(bytes, "content.xml")) {
        return open_document_outline(*content, true);
    }
    return {};
}

}  // namespace tenon::calc
