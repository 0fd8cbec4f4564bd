#include "tenon/sdk/adaptor/formats/editable_xml.hpp"

#include <algorithm>
#include <map>
#include <sstream>

#include <boost/algorithm/string/predicate.hpp>
#include <fmt/format.h>

#include "tenon/sdk/adaptor/formats/archive.hpp"
#include "tenon/sdk/adaptor/formats/format_checks.hpp"
#include "tenon/sdk/adaptor/linked_files.hpp"
#include "tenon/sdk/encoding.hpp"
#include "tenon/sdk/file.hpp"
#include "tenon/sdk/plugin.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon {
namespace {

/// "&name;" -> its text.
using XmlEntities = std::map<std::string, std::string, std::less<>>;

/// Entities that hold each other can grow without bound.
constexpr std::size_t entity_text_limit = 64UL << 20;

/// `budget` is what the entities may still add.
std::string with_entities_expanded(std::string_view text, const XmlEntities& entities,
                                   std::size_t& budget) {
    constexpr std::size_t longest_reference = 200;

    std::string expanded;
    for (std::size_t at = text.find('&'); at != std::string_view::npos; at = text.find('&')) {
        expanded += text.substr(0, at);
        text.remove_prefix(at);

        const auto entity =
            entities.find(text.substr(0, text.substr(0, longest_reference).find(';') + 1));
        if (entity == entities.end()) {
            expanded += '&';
            text.remove_prefix(1);
            continue;
        }

        if (entity->second.size() > budget) {
            throw_damaged("its entities expand to more than 64 MiB");
        }
        budget -= entity->second.size();
        expanded += entity->second;
        text.remove_prefix(entity->first.size());
    }
    return expanded += text;
}

/// Those of the form <!ENTITY name "text">.
XmlEntities defined_entities(std::string_view doctype, std::size_t& budget) {
    constexpr std::string_view keyword = "<!ENTITY";

    XmlEntities entities;
    for (std::size_t at = doctype.find(keyword); at != std::string_view::npos;
         at = doctype.find(keyword)) {
        doctype = trimmed(doctype.substr(at + keyword.size()));
        const std::string_view name = doctype.substr(0, doctype.find_first_of(" \t\r\n"));
        const std::string_view rest = trimmed(doctype.substr(name.size()));

        if (rest.starts_with('"') || rest.starts_with('\'')) {
            const std::string_view text = rest.substr(1, rest.find(rest.front(), 1) - 1);
            entities.emplace(fmt::format("&{};", name),
                             with_entities_expanded(text, entities, budget));
        }
    }
    return entities;
}

[[noreturn]] void throw_at_line(std::string_view text_before, std::string_view cause) {
    throw_damaged(fmt::format("line {} {}", std::ranges::count(text_before, '\n') + 1, cause));
}

std::string utf8_from(const std::string& encoding, std::string_view bytes) {
    std::optional<Converted> converted = to_utf8(bytes, encoding);
    if (!converted) {
        throw_damaged(fmt::format("it declares the unknown encoding '{}'", valid_utf8(encoding)));
    }

    std::string text = std::move(converted->text);
    if (!converted->unread.empty()) {
        throw_at_line(text, "is not in the encoding that it declares, " + valid_utf8(encoding));
    }
    return text;
}

/// pugixml reads the encodings of Unicode by itself. Text in another becomes UTF-8, and loses the
/// declaration that would now be untrue.
std::string in_unicode(std::string bytes) {
    const std::size_t end = bytes.starts_with("<?xml") ? bytes.find("?>") : std::string::npos;
    if (end == std::string::npos) {
        return bytes;
    }

    pugi::xml_document declaration;
    declaration.load_buffer(bytes.data(), end + 2, pugi::parse_declaration | pugi::parse_fragment);
    const std::string encoding = declaration.first_child().attribute("encoding").value();
    if (encoding.empty() || boost::istarts_with(encoding, "utf")) {
        return bytes;
    }
    return utf8_from(encoding, bytes.substr(end + 2));
}

void load_editable_xml(pugi::xml_document& document, std::string_view bytes, unsigned options) {
    const pugi::xml_parse_result result = document.load_buffer(
        bytes.data(), bytes.size(), pugi::parse_default | pugi::parse_ws_pcdata | options);
    if (!result) {
        throw_at_line(bytes.substr(0, result.offset),
                      fmt::format("is not XML: {}", result.description()));
    }

    const std::size_t invalid = find_invalid_utf8(bytes);
    if (result.encoding == pugi::encoding_utf8 && invalid != std::string_view::npos) {
        throw_at_line(bytes.substr(0, invalid), "is not UTF-8, and no other encoding is declared");
    }
}

pugi::xml_document parse_editable_xml(const std::string& bytes) {
    pugi::xml_document document;
    load_editable_xml(document, bytes, pugi::parse_doctype);

    const pugi::xml_node doctype =
        document.find_child([](pugi::xml_node node) { return node.type() == pugi::node_doctype; });
    std::size_t budget = entity_text_limit;
    const XmlEntities entities = defined_entities(doctype.value(), budget);

    if (entities.empty()) {
        document.remove_child(doctype);
    } else {
        load_editable_xml(document, with_entities_expanded(bytes, entities, budget), 0);
    }
    return document;
}

}  // namespace

pugi::xml_document read_editable_xml(const Path& location, std::string_view root,
                                     const std::string& name, const std::string& pointer) {
    pugi::xml_document document;
    Check check{.passed = true};
    check_reading(check, name, [&] {
        const std::string bytes = read_file(location, unpacked_size_limit);
        document = parse_editable_xml(
            in_unicode(bytes.starts_with("\x1F\x8B") ? read_gzip(bytes) : bytes));
    });
    if (!check.passed) {
        refuse_parameter(pointer, check.message);
    }

    const std::string_view found = document.document_element().name();
    if (local_name(found) != root) {
        refuse_parameter(pointer, fmt::format("{} starts with <{}> instead of <{}>", name,
                                              valid_utf8(found), root));
    }
    return document;
}

void write_edited_xml(const pugi::xml_document& document, const Path& step_directory,
                      const std::string& name) {
    std::ostringstream text;
    document.save(text, "", pugi::format_raw, pugi::encoding_utf8);
    write_step_file(step_directory, name, text.str());
}

XmlIds::XmlIds(const pugi::xml_document& document, std::string name) : name_(std::move(name)) {
    for (const pugi::xpath_node& found : document.select_nodes("//*[@id]")) {
        elements_.emplace(found.node().attribute("id").value(), found.node());
    }
}

pugi::xml_node XmlIds::at(std::string_view id, const std::string& pointer) const {
    constexpr std::size_t most_listed = 20;

    if (const auto element = elements_.find(id); element != elements_.end()) {
        return element->second;
    }

    std::vector<std::string> ids;
    ids.reserve(elements_.size());
    for (const auto& [known, element] : elements_) {
        ids.push_back(valid_utf8(known));
    }
    const bool can_list = !ids.empty() && ids.size() <= most_listed;
    refuse_parameter(pointer, fmt::format("{} has no element with the id '{}'", name_, id),
                     can_list ? choices_hint(id, ids) : near_miss_hint(id, ids));
}

std::string_view local_name(std::string_view name) {
    return name.substr(name.find(':') + 1);
}

void set_xml_attribute(pugi::xml_node element, const char* name, const std::string& value) {
    pugi::xml_attribute attribute = element.attribute(name);
    if (attribute.empty()) {
        attribute = element.append_attribute(name);
    }
    attribute.set_value(value.c_str());
}

void require_xml_text(std::string_view text, const std::string& pointer) {
    const auto is_control = [](unsigned char character) {
        return character < ' ' && character != '\n' && character != '\r' && character != '\t';
    };
    if (std::ranges::any_of(text, is_control)) {
        refuse_parameter(pointer, "the text holds a control character, which XML cannot");
    }
}

}  // namespace tenon
