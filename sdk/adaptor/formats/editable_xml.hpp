#pragma once

#include <map>
#include <pugixml.hpp>
#include <string>
#include <string_view>

#include "tenon/sdk/path.hpp"

namespace tenon {

/// Reads a user's XML file, gzipped or not and in the encoding that it declares, so that it means
/// the same when written again: white space stays, and the entities that it defines itself are
/// expanded. No other file is ever read.
/// One that is not XML with that root element is INVALID_VALUE at `pointer`, and goes by `name`.
pugi::xml_document read_editable_xml(const Path& location, std::string_view root,
                                     const std::string& name, const std::string& pointer);

/// Writes UTF-8, by the rules of write_step_file().
void write_edited_xml(const pugi::xml_document& document, const Path& step_directory,
                      const std::string& name);

/// The elements of a document by their attribute "id". It is valid until one of them is removed.
class XmlIds {
public:
    /// `name` is that of the file, for messages.
    XmlIds(const pugi::xml_document& document, std::string name);

    /// An id that no element has is INVALID_VALUE at `pointer`.
    pugi::xml_node at(std::string_view id, const std::string& pointer) const;

private:
    std::map<std::string_view, pugi::xml_node> elements_;
    std::string name_;
};

/// Without a prefix such as "xlink:".
std::string_view local_name(std::string_view name);

/// Adds the attribute if it is missing.
void set_xml_attribute(pugi::xml_node element, const char* name, const std::string& value);

/// Throws INVALID_VALUE at `pointer` for a control character, which XML cannot hold.
void require_xml_text(std::string_view text, const std::string& pointer);

}  // namespace tenon
