#pragma once

#include <pugixml.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace tenon::shotcut {

/// A producer, playlist, tractor, filter or transition of MLT's XML. Its properties are <property>
/// children or attributes, alike.
class Service {
public:
    explicit Service(pugi::xml_node element) : element_(element) {}

    pugi::xml_node element() const { return element_; }

    /// Such as "avformat" or "dynamictext". Empty if MLT is to choose by the resource.
    std::string_view kind() const { return get("mlt_service"); }

    bool is_producer() const;
    bool is_colour() const;

    bool is_disabled() const { return get("disable") == "1"; }

    bool has(const char* name) const;

    /// Empty if it has no such property.
    std::string_view get(const char* name) const;

    void set(const char* name, const std::string& value) const;

private:
    pugi::xml_node child_for(const char* name) const;

    pugi::xml_node element_;
};

/// The producers, links, filters and transitions.
std::vector<Service> services_in(const pugi::xml_document& project);

/// The properties that can name a file, with a space between them.
constexpr std::string_view file_properties =
    "resource src warp_resource luma luma.resource composite.luma producer.resource "
    "filter.resource filename results av.file av.filename av.f av.fontfile av.textfile av.model";

}  // namespace tenon::shotcut
