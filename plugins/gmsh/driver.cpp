#include "driver.hpp"

#include <array>

#include <fmt/ranges.h>

#include "embedded.hpp"
#include "formats.hpp"
#include "model.hpp"
#include "parameters.hpp"
#include "tenon/sdk/number.hpp"
#include "tenon/sdk/plugin.hpp"

namespace tenon::gmsh {
namespace {

struct EntityKind {
    std::string_view keyword;
    int dimension = 0;
};

EntityKind entity_kind(std::string_view plural) {
    static const std::map<std::string_view, EntityKind> kinds = {{"points", {"Point", 0}},
                                                                 {"curves", {"Curve", 1}},
                                                                 {"faces", {"Surface", 2}},
                                                                 {"volumes", {"Volume", 3}}};
    return kinds.at(plural);
}

std::string coordinate_text(const json::value& coordinate, char axis) {
    if (coordinate.is_number()) {
        return number_text(coordinate);
    }
    return fmt::format("General.{}{}", coordinate == "min" ? "Min" : "Max", axis);
}

/// The six bounds of a group's box.
std::string box_text(const json::object& group) {
    std::array<std::string, 6> bounds = {"-1e300", "-1e300", "-1e300", "1e300", "1e300", "1e300"};
    const json::value* tolerance = group.if_contains("tolerance");
    const std::string margin = tolerance != nullptr ? number_text(*tolerance) : "tenon_margin";

    for (std::size_t axis = 0; axis < 3; ++axis) {
        const json::value* given = group.if_contains(std::string(1, "xyz"[axis]));
        if (given == nullptr) {
            continue;
        }
        const json::value& low = given->is_array() ? given->at(0) : *given;
        const json::value& high = given->is_array() ? given->at(1) : *given;
        bounds[axis] = coordinate_text(low, "XYZ"[axis]) + " - " + margin;
        bounds[axis + 3] = coordinate_text(high, "XYZ"[axis]) + " + " + margin;
    }
    return fmt::to_string(fmt::join(bounds, ", "));
}

constexpr std::string_view tags_selection = R"(
tenon_found() = {tags};
tenon_lacking() = tenon_found();
tenon_lacking() -= tenon_entities~{{{dimension}}}();
If (#tenon_lacking())
  Error("the group '{name}' names {keyword} %g, which the geometry does not have", tenon_lacking(0));
EndIf
)";

constexpr std::string_view box_selection = R"(
tenon_found() = {keyword} In BoundingBox{{{box}}};
If (!#tenon_found())
  Error("the group '{name}' is empty: no {keyword} lies wholly within its bounds. The geometry spans x %g to %g, y %g to %g, z %g to %g",
        General.MinX, General.MaxX, General.MinY, General.MaxY, General.MinZ, General.MaxZ);
EndIf
)";

constexpr std::string_view group_definition = R"(Physical {keyword}("{name}") = tenon_found();
If (tenon_dimension == {dimension})
  tenon_unnamed() -= tenon_found();
EndIf
)";

std::string group_statements(std::string_view name, const json::object& group) {
    const std::string pointer = "/groups" + pointer_step(name);
    const EntityKind kind = entity_kind(group.at("of").as_string());
    const json::value* tags = group.if_contains("tags");

    if (tags != nullptr && (group.contains("x") || group.contains("y") || group.contains("z"))) {
        refuse_parameter(pointer, "a group has either tags or bounds, not both");
    }

    const std::string selection(tags != nullptr ? tags_selection : box_selection);
    std::string text =
        fmt::format(fmt::runtime(selection + std::string(group_definition)), fmt::arg("name", name),
                    fmt::arg("keyword", kind.keyword), fmt::arg("dimension", kind.dimension),
                    fmt::arg("box", box_text(group)),
                    fmt::arg("tags", tags != nullptr ? literal_of(*tags, pointer) : ""));

    if (const json::value* size = group.if_contains("size")) {
        text += fmt::format("MeshSize{{PointsOf{{{}{{tenon_found()}};}}}} = {};\n", kind.keyword,
                            number_text(*size));
    }
    return text;
}

/// Nothing if the field is not given.
std::string assignment_from(const json::object& fields, std::string_view field,
                            std::string_view target) {
    const json::value* value = fields.if_contains(field);
    return value != nullptr ? fmt::format("{} = {}; ", target, number_text(*value)) : "";
}

std::string saving_statements(const json::object& fields) {
    std::string text = fmt::format(
        "Mesh.Format = 10; Mesh.Binary = 0; Mesh.SaveParametric = 0; Mesh.MshFileVersion = 4.1;\n"
        "Save \"{}\";\n",
        msh_file);

    const Format& format = format_of(fields);
    if (format.is_saved_by_gmsh) {
        text += fmt::format("Mesh.MshFileVersion = 2.2;\nSave \"{}\";\n", format.file);
    }
    return text;
}

}  // namespace

std::string option_statements(const json::object& fields) {
    std::string text;
    for (const json::key_value_pair& option : fields.at("options").as_object()) {
        text += fmt::format("{} = {}; ", std::string_view(option.key()),
                            literal_of(option.value(), "/options" + pointer_step(option.key())));
    }

    text += assignment_from(fields, "size", "Mesh.MeshSizeMax");
    text += assignment_from(fields, "size_factor", "Mesh.MeshSizeFactor");
    text += assignment_from(fields, "order", "Mesh.ElementOrder");
    if (format_of(fields).write != nullptr) {
        text += "Mesh.SecondOrderIncomplete = 1; ";
    }
    return text;
}

std::string opening_script(const json::object& fields) {
    return "General.AbortOnError = 4; // Exit at the first error.\n" + option_statements(fields) +
           '\n';
}

std::string closing_script(const json::object& fields) {
    std::string text(embedded::macros_geo);
    text += '\n' + option_statements(fields) + '\n';
    text += assignment_from(fields, "dimension", "tenon_dimension");
    text += assignment_from(fields, "order", "tenon_order") + '\n';

    if (fields.at("join").as_bool()) {
        text += "SetFactory(\"OpenCASCADE\");\nCoherence;\n";
    }
    text += "Call TenonSurvey;\n";

    // A point without a size has a tenth of the model's, which would hide a larger `size`.
    if (is_cad_file(std::string(fields.at("geometry").as_string()))) {
        text += assignment_from(fields, "size", "MeshSize{Point{:}}") + '\n';
    }
    for (const json::key_value_pair& group : fields.at("groups").as_object()) {
        text += group_statements(group.key(), group.value().as_object());
    }

    return text + "\nCall TenonNameTheBody;\nCall TenonMesh;\n" + saving_statements(fields);
}

}  // namespace tenon::gmsh
