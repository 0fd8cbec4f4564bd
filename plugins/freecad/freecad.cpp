#include "freecad.hpp"

#include <algorithm>
#include <map>

#include "embedded.hpp"
#include "tenon/sdk/adaptor/driver.hpp"

namespace tenon::freecad {
namespace {

bool asks_for_format(const json::object& fields, const std::string& format) {
    return std::ranges::count(fields.at("formats").as_array(), json::value(format)) > 0;
}

void add_properties(json::value& schema, const json::value& properties) {
    const json::object& added = properties.as_object();
    schema.at("properties").as_object().insert(added.begin(), added.end());
}

}  // namespace

RouteDeclaration shared_declaration() {
    // `--version` crashes FreeCAD 0.20.
    const ApplicationDeclaration application{
        .name = "freecadcmd",
        .programs = {"freecadcmd", "FreeCADCmd"},
        .version_arguments = {"-c", "print('version=' + '.'.join(App.Version()[:3]))"},
        .version_pattern = R"(version=(\S+))",
        .package = "freecad-python3"};

    return {.provider = "freecad",
            .application = application,
            .outputs = {{"step", "The shapes as STEP, if `formats` lists it."},
                        {"stl", "The shapes' surface as binary STL, if `formats` lists it."},
                        {"fcstd", "The FreeCAD document, if `formats` lists it."},
                        {driver_report_output, "The driver's report, which `verify` reads."}},
            .values = {{"volume", "In cubic millimetres."},
                       {"area", "In square millimetres."},
                       {"size", "The extent along x, y and z, in millimetres."},
                       {"bounds", "The corners `min` and `max` of the box around the shapes."},
                       {"centre_of_mass", "x, y and z."},
                       {"solids", "The number of solids."},
                       {"faces", "The number of faces."},
                       {"mass", "With a density: in kilograms."},
                       {"inertia", "With a density: the tensor about the centre, in kg mm^2."},
                       {"triangles", "With STL: its number of triangles."}}};
}

std::string with_freecad_fields(std::string_view schema, std::string_view model_pointer) {
    const json::value shared = parse_json(embedded::common_fields_json);

    json::value tree = parse_json(schema);
    add_properties(tree.at_pointer(model_pointer), shared.at("model"));
    add_properties(tree, shared.at("export"));
    return compact_json(tree);
}

Plan freecad_plan(const json::object& fields, std::string_view main, const std::string& stem) {
    Plan plan = python_driver_plan(fields, embedded::driver);
    add_driver_files(plan, {{"tenon_main.py", std::string(main)}});

    // Given a script's name instead, FreeCAD exits with 0 after an exception.
    const std::string start =
        "import runpy; runpy.run_path('" + std::string(python_driver_start) + "')";
    plan.commands = {{.argv = {"freecadcmd", "-c", start}}};

    const std::map<std::string, std::string> extensions = {
        {"step", ".step"}, {"stl", ".stl"}, {"fcstd", ".FCStd"}};
    for (const auto& [format, extension] : extensions) {
        if (asks_for_format(fields, format)) {
            plan.outputs.push_back(
                {.name = format, .path = stem + extension, .kind = ContentKind::file});
        }
    }
    return plan;
}

std::vector<std::string> measured_value_names(const json::object& fields, bool has_mass) {
    std::vector<std::string> names = {"volume",         "area",   "size", "bounds",
                                      "centre_of_mass", "solids", "faces"};
    if (has_mass) {
        names.insert(names.end(), {"mass", "inertia"});
    }
    if (asks_for_format(fields, "stl")) {
        names.emplace_back("triangles");
    }
    return names;
}

}  // namespace tenon::freecad

TENON_PLUGIN("freecad", "1.0", tenon::freecad::part_adaptor(), tenon::freecad::assembly_adaptor())
