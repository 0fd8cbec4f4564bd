#include "references.hpp"

#include <set>
#include <sstream>

#include <boost/algorithm/string/predicate.hpp>

#include "tenon/sdk/adaptor/formats/format_checks.hpp"
#include "tenon/sdk/adaptor/formats/source_checks.hpp"
#include "tenon/sdk/adaptor/formats/xml.hpp"
#include "tenon/sdk/file.hpp"
#include "tenon/sdk/json.hpp"
#include "tenon/sdk/mapped_file.hpp"
#include "tenon/sdk/parsed_files.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::paraview {
namespace {

constexpr std::uint64_t tail_searched = 4096;

constexpr const char* state_readers_query =
    "//Proxy[@group='sources']/Property[Domain/@name='files'][Element/@value!='']";

constexpr const char* file_attributes_query =
    "//Proxy[@group='sources' or @group='textures']/Property[Domain/@name='files']/Element/@value"
    " | /VTKFile//DataSet/@file | /VTKFile//Piece/@Source | /Xdmf//*[local-name()='include']/@href";

constexpr const char* heavy_data_query = "/Xdmf//DataItem[@Format='HDF' or @Format='Binary']";

constexpr const char* state_owners_query =
    "//ProxyCollection[@name='sources' or @name='views']/Item/@name";

/// XDMF writes "file.h5:/path/inside".
std::string heavy_data_file(const pugi::xml_node& item) {
    const std::string_view text = trimmed(item.text().get());
    return std::string(text.substr(0, text.find(':')));
}

References xml_references(std::string_view bytes) {
    const pugi::xml_document xml = parse_xml(bytes);

    std::set<std::string> files;
    for (const pugi::xpath_node& found : xml.select_nodes(file_attributes_query)) {
        files.insert(found.attribute().value());
    }
    for (const pugi::xpath_node& found : xml.select_nodes(heavy_data_query)) {
        files.insert(heavy_data_file(found.node()));
    }
    files.erase("");

    References references{.files = {files.begin(), files.end()},
                          .readers = xml.select_nodes(state_readers_query).size()};
    for (const pugi::xpath_node& found : xml.select_nodes(state_owners_query)) {
        references.owners.emplace_back(found.attribute().value());
    }
    return references;
}

References series_references(std::string_view bytes) {
    References references;
    try {
        const json::value series = parse_json(bytes);
        for (const json::value& file : series.at("files").as_array()) {
            references.files.emplace_back(file.at("name").as_string());
        }
    } catch (const std::exception&) {
        throw_damaged(R"(it is not JSON of the form {"files": [{"name": ...}]})");
    }
    return references;
}

void require_vtk_end(const Path& location) {
    if (read_tail(location, tail_searched).find("</VTKFile>") == std::string::npos) {
        throw_damaged("it is cut short, or is not one of VTK's XML files");
    }
}

std::string xml_text(const pugi::xml_document& xml) {
    std::ostringstream text;
    xml.save(text);
    return text.str();
}

std::string with_series_references(std::string_view bytes,
                                   const std::map<std::string, std::string>& changes) {
    json::value series = parse_json(bytes);
    for (json::value& file : series.at("files").as_array()) {
        if (const auto change = changes.find(std::string(file.at("name").as_string()));
            change != changes.end()) {
            file.at("name") = change->second;
        }
    }
    return compact_json(series);
}

}  // namespace

std::shared_ptr<const References> read_references(const std::string& name, const Path& location) {
    static const std::set<Path> collections = {".pvsm", ".pvd",  ".vtm",  ".vtmb", ".vtpc",
                                               ".vtpd", ".vthb", ".pvtu", ".pvtp", ".pvti",
                                               ".pvtr", ".pvts", ".xmf",  ".xdmf"};
    static const std::set<Path> data_sets = {".vtu", ".vtp", ".vti", ".vtr", ".vts"};
    static ParsedFiles<References> remembered_collections;
    static ParsedFiles<References> remembered_series;

    const Path extension = Path(name).extension();
    if (collections.contains(extension)) {
        return remembered_collections.get(location, xml_references);
    }
    if (extension == ".series") {
        return remembered_series.get(location, series_references);
    }

    if (data_sets.contains(extension)) {
        require_vtk_end(location);
    } else if (boost::iequals(extension.string(), ".stl")) {
        require_uncut_stl(MappedFile(location).bytes());
    }
    return std::make_shared<const References>();
}

std::string reader_path(const std::string& name) {
    return "./" + name;
}

std::string with_references(const Path& location,
                            const std::map<std::string, std::string>& changes) {
    if (location.extension() == ".series") {
        return with_series_references(read_file(location), changes);
    }

    const pugi::xml_document xml = parse_xml(read_file(location));
    for (const pugi::xpath_node& found : xml.select_nodes(file_attributes_query)) {
        if (const auto change = changes.find(found.attribute().value()); change != changes.end()) {
            found.attribute().set_value(change->second.c_str());
        }
    }
    for (const pugi::xpath_node& found : xml.select_nodes(heavy_data_query)) {
        if (const auto change = changes.find(heavy_data_file(found.node()));
            change != changes.end()) {
            std::string text(trimmed(found.node().text().get()));
            found.node().text().set(text.replace(0, change->first.size(), change->second).c_str());
        }
    }
    return xml_text(xml);
}

std::string with_state_data(const Path& location, const std::vector<std::string>& files) {
    const pugi::xml_document xml = parse_xml(read_file(location));

    pugi::xml_node property = xml.select_node(state_readers_query).node();
    while (const pugi::xml_node old = property.child("Element")) {
        property.remove_child(old);
    }

    property.attribute("number_of_elements").set_value(files.size());
    for (std::size_t index = 0; index < files.size(); ++index) {
        pugi::xml_node element = property.append_child("Element");
        element.append_attribute("index").set_value(index);
        element.append_attribute("value").set_value(reader_path(files[index]).c_str());
    }
    return xml_text(xml);
}

}  // namespace tenon::paraview
