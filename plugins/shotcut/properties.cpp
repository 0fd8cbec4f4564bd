#include "properties.hpp"

#include <vector>

#include <boost/algorithm/string/predicate.hpp>
#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>

#include "service.hpp"
#include "tenon/sdk/adaptor/formats/editable_xml.hpp"
#include "tenon/sdk/adaptor/words.hpp"
#include "tenon/sdk/plugin.hpp"

namespace tenon::shotcut {
namespace {

constexpr std::string_view structural_properties =
    "id mlt_service factory background filter transition producer effect html markup xml xmldata "
    "av.commands av.c av.filter_name av.plugin";

std::vector<std::string> property_names(const Service& service) {
    std::vector<std::string> names;
    for (const pugi::xml_attribute attribute : service.element().attributes()) {
        names.push_back(valid_utf8(attribute.name()));
    }
    for (const pugi::xml_node property : service.element().children("property")) {
        names.push_back(valid_utf8(property.attribute("name").value()));
    }
    return names;
}

bool is_data(const Service& service, const std::string& name) {
    if (name == "resource" && service.is_colour()) {
        return true;
    }
    if (name == "argument") {
        return is_listed(service.kind(), "dynamictext text qtext");
    }

    const bool names_file = is_listed(name, file_properties) || name.ends_with("file") ||
                            name.ends_with("resource") || boost::contains(name, "path");
    return !names_file && !is_listed(name, structural_properties);
}

void set_property(const Service& service, const std::string& name, std::string value,
                  const std::string& pointer) {
    const bool is_switch =
        name == "disable" && is_listed(service.element().name(), "filter transition");
    if (!service.has(name.c_str()) && !is_switch) {
        refuse_parameter(pointer, fmt::format("'{}' has no property '{}'", service.get("id"), name),
                         choices_hint(name, property_names(service)));
    }
    if (name.starts_with("shotcut:")) {
        refuse_parameter(pointer,
                         fmt::format("'{}' is a note of the editor, which melt ignores", name));
    }
    if (!is_data(service, name)) {
        refuse_parameter(pointer,
                         fmt::format("MLT would read '{}' as a file's name or as code", name),
                         "to swap a file, give the new one in `files` under the old one's name");
    }
    require_xml_text(value, pointer);

    // This filter takes #word# for a keyword, such as the time code.
    if (service.kind() == "dynamictext" && name == "argument") {
        boost::replace_all(value, "#", "\\#");
    }
    service.set(name.c_str(), value);
}

}  // namespace

void set_properties(pugi::xml_document& project, const std::string& name,
                    const json::object& properties) {
    const XmlIds ids(project, name);
    for (const json::key_value_pair& owner : properties) {
        const std::string pointer = "/properties" + pointer_step(owner.key());
        const Service service(ids.at(owner.key(), pointer));

        for (const json::key_value_pair& property : owner.value().as_object()) {
            set_property(service, property.key(), option_text(property.value()),
                         pointer + pointer_step(property.key()));
        }
    }
}

}  // namespace tenon::shotcut
