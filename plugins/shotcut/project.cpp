#include "project.hpp"

#include <algorithm>
#include <set>
#include <vector>

#include <fmt/format.h>

#include "service.hpp"
#include "tenon/sdk/adaptor/formats/editable_xml.hpp"
#include "tenon/sdk/adaptor/words.hpp"
#include "tenon/sdk/plugin.hpp"

namespace tenon::shotcut {
namespace {

/// How much of the value's start is numbers: a time, a rectangle, key frames, or a clip's speed.
std::size_t numeric_length(const Service& service, std::string_view name, std::string_view value) {
    if (name == "resource" && service.kind() == "timewarp") {
        return std::min(value.find(':'), value.size());
    }

    const bool is_numeric =
        value.find_first_not_of("0123456789,.:;=~|%/ +-exdB") == std::string_view::npos;
    return is_numeric && !is_listed(name, "argument text") ? value.size() : 0;
}

std::string with_decimal_points(pugi::xml_node owner, std::string_view name, std::string value) {
    const auto length = static_cast<std::ptrdiff_t>(numeric_length(Service(owner), name, value));
    std::replace(value.begin(), value.begin() + length, ',', '.');
    return value;
}

void use_decimal_points(pugi::xml_document& project) {
    for (const pugi::xpath_node& found : project.select_nodes("//@*[contains(., ',')]")) {
        pugi::xml_attribute attribute = found.attribute();
        attribute.set_value(
            with_decimal_points(found.parent(), attribute.name(), attribute.value()).c_str());
    }

    for (const pugi::xpath_node& found : project.select_nodes("//property/text()")) {
        const pugi::xml_node property = found.parent();
        const std::string value = with_decimal_points(
            property.parent(), property.attribute("name").value(), found.node().value());
        found.node().set_value(value.c_str());
    }
    set_xml_attribute(project.document_element(), "LC_NUMERIC", "C");
}

/// Empty for a project that leaves it open.
std::string video_mode(const pugi::xml_document& project) {
    const pugi::xml_node profile = project.document_element().child("profile");
    if (profile.attribute("width").empty()) {
        return {};
    }

    return fmt::format("{}x{} at {:.5g} frames a second", profile.attribute("width").as_int(),
                       profile.attribute("height").as_int(), frame_rate_of(project));
}

/// melt looks an id up as it reads, and leaves out an entry or a track if it has not met it yet.
/// An empty id passes, since Shotcut itself may save one for the background track.
void require_defined_producers(const pugi::xml_document& project, const std::string& name) {
    pugi::xpath_node_set elements = project.select_nodes(
        "//*[contains(' producer chain video playlist seq smil tractor multitrack entry track ',"
        " concat(' ', name(), ' '))]");
    elements.sort();

    std::set<std::string> defined;
    for (const pugi::xpath_node& found : elements) {
        const pugi::xml_node element = found.node();
        const std::string used = element.attribute("producer").value();

        if (!is_listed(element.name(), "entry track")) {
            defined.emplace(Service(element).get("id"));
        } else if (!used.empty() && !defined.contains(used)) {
            refuse_parameter("/project",
                             fmt::format("{} has no producer '{}' before the <{}> that uses it",
                                         valid_utf8(name), used, element.name()),
                             near_miss_hint(used, std::vector(defined.begin(), defined.end())));
        }
    }
}

}  // namespace

bool is_project_name(const std::string& name) {
    return is_listed(lower_extension(name), ".mlt .kdenlive .xml");
}

pugi::xml_document read_project(const ModelFile& file) {
    pugi::xml_document project =
        read_editable_xml(file.location.value(), "mlt", file.seen_as.string(), "/project");
    require_defined_producers(project, file.seen_as.string());

    if (!project.select_node("//@out[contains(., ',')]").attribute().empty()) {
        use_decimal_points(project);
    }
    return project;
}

double frame_rate_of(const pugi::xml_document& project) {
    const pugi::xml_node profile = project.document_element().child("profile");
    return profile.attribute("frame_rate_num").as_double() /
           std::max(1.0, profile.attribute("frame_rate_den").as_double());
}

void require_same_video_mode(const pugi::xml_document& outer, const pugi::xml_document& inner,
                             const std::string& inner_name) {
    const std::string outer_mode = video_mode(outer);
    const std::string inner_mode = video_mode(inner);
    if (!outer_mode.empty() && !inner_mode.empty() && inner_mode != outer_mode) {
        refuse_parameter("/project",
                         fmt::format("{} is {}, in a project of {}", valid_utf8(inner_name),
                                     inner_mode, outer_mode),
                         "give both one video mode, or render it in a node of its own");
    }
}

}  // namespace tenon::shotcut
