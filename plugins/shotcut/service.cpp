#include "service.hpp"

#include "tenon/sdk/adaptor/words.hpp"

namespace tenon::shotcut {

bool Service::is_producer() const {
    return is_listed(element_.name(), "producer chain video");
}

bool Service::is_colour() const {
    return is_listed(kind(), "color colour");
}

bool Service::has(const char* name) const {
    return !child_for(name).empty() || !element_.attribute(name).empty();
}

std::string_view Service::get(const char* name) const {
    const pugi::xml_node child = child_for(name);
    if (child.empty()) {
        return element_.attribute(name).value();
    }
    return child.attribute("value").as_string(child.text().get());
}

void Service::set(const char* name, const std::string& value) const {
    pugi::xml_node child = child_for(name);
    if (element_.attribute(name).set_value(value.c_str()) && child.empty()) {
        return;
    }

    if (child.empty()) {
        child = pugi::xml_node(element_).append_child("property");
        child.append_attribute("name").set_value(name);
    }
    child.remove_attribute("value");
    child.remove_children();
    child.text().set(value.c_str());
}

pugi::xml_node Service::child_for(const char* name) const {
    return element_.find_child_by_attribute("property", "name", name);
}

std::vector<Service> services_in(const pugi::xml_document& project) {
    std::vector<Service> services;
    for (const pugi::xpath_node& found : project.select_nodes(
             "//producer | //chain | //video | //link | //filter | //transition")) {
        services.emplace_back(found.node());
    }
    return services;
}

}  // namespace tenon::shotcut
