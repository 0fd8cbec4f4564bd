#include <numbers>

#include <fmt/format.h>

#include "tenon/support/adaptor_checks.hpp"

using namespace tenon;
using namespace tenon::test;

BOOST_AUTO_TEST_SUITE(gmsh_tests)

namespace {

constexpr const char* box_script = R"(SetFactory("OpenCASCADE");
length = 4;
Box(1) = {0, 0, 0, length, 2, 1};
Mesh.MeshSizeMax = 1;
MeshSize{Point{:}} = 1;
)";

struct Geometry : AdaptorProject {
    Geometry() : AdaptorProject("gmsh") { write("box.geo", box_script); }

    json::object values(const std::string& fields) const {
        describe(fields);
        return values_of(run_ok(), "gmsh");
    }
};

json::value group_value(const json::object& values, std::string_view group, std::string_view name) {
    return values.at("groups").at(group).at(name);
}

}  // namespace

BOOST_FIXTURE_TEST_CASE(the_example_has_the_volume_of_its_solid_and_is_reproducible, Geometry) {
    const RunReply first = run_example();

    BOOST_TEST(rows_of(first).size() == 2);
    for (const json::value& row : rows_of(first)) {
        const double radius = row.at("radius").to_number<double>();
        const double volume = 5 * (60 * 30 - std::numbers::pi * radius * radius);
        BOOST_TEST(is_close(row.at("gmsh.volume"), volume, 1e-4));
    }

    check_second_run_executes_nothing("example.yaml");
    check_same_outputs(first, run_ok({"--cache", "off", "-j", "2"}, "example.yaml"));
    check_damage_fails(first, "gmsh@radius=6", "msh");

    write("flow.yaml", read("example.yaml"));
    check_missing_application("gmsh");
    check_export_verifies_alone(first);
}

BOOST_FIXTURE_TEST_CASE(parameters_reach_every_kind_of_variable_in_every_file, Geometry) {
    write("model/-a 'part'.geo", R"(SetFactory("OpenCASCADE");
Include "../common/sizes.geo";
DefineConstant[ width = {1, Name "a, height"}, label = "plain" ];
If (!Exists(height)) height = 1; EndIf
length *= 2;  // length = 9;
Box(1) = {corner[0], 0, 0, length, width, height};
Physical Volume(Str(label)) = {1};
Exit;
)");
    write("common/sizes.geo", "length = 1 +\n  1;\nInclude \"corner.geo\";\n");
    write("common/corner.geo", "corner[] = {0};\n");
    write("model/corner.geo", "Error(\"Gmsh would not have read this one\");\n");

    const std::string label = "a; Exit; $(b) 'c' // é";
    const json::object found = values(fmt::format(R"(geometry: model/-a 'part'.geo
parameters: {{length: 1.5, width: 2, height: 0.5, corner: [-3], label: "{}"}}
groups: {{end: {{x: -3}}}})",
                                                  label));
    BOOST_TEST(is_close(group_value(found, label, "volume"), 3));
    BOOST_TEST(is_close(group_value(found, "end", "area"), 1));

    edit("common/corner.geo", "{0};", "{0};\nlength *= 2;");
    BOOST_TEST(is_close(values_of(run_ok(), "gmsh").at("volume"), 6));
}

BOOST_FIXTURE_TEST_CASE(the_solids_of_a_step_file_are_joined_and_their_faces_named, Geometry) {
    write("two.geo",
          std::string(box_script) + "Box(2) = {4, 0, 0, 1, 2, 1};\nSave \"two.step\";\n");
    write("flow.yaml", R"(version: tenon.workflow/1
axes: {join: [false, true]}
nodes:
  cad: {route: tenon.gmsh/1, with: {geometry: two.geo, outputs: {step: two.step}}}
  mesh:
    route: tenon.gmsh/1
    with:
      geometry: ${{ nodes.cad.outputs.step }}
      size: 2
      join: ${{ axes.join }}
      groups:
        seam: {x: 4}
        top: {z: max, x: [min, 4.5]}
        tip: {of: points, x: max, y: 0, z: min, size: 0.5}
        edge: {of: curves, y: 0, z: 0}
        cap: {of: volumes, tags: [2]}
)");
    const RunReply reply = run_ok();
    const json::object apart = values_of(reply, "mesh@join=false");
    const json::object joined = values_of(reply, "mesh@join=true");

    BOOST_TEST(is_close(group_value(apart, "seam", "area"), 4));
    BOOST_TEST(is_close(group_value(joined, "seam", "area"), 2));
    BOOST_TEST(is_close(group_value(joined, "top", "area"), 8));
    BOOST_TEST(is_close(group_value(joined, "tip", "nodes"), 1));
    BOOST_TEST(is_close(group_value(joined, "edge", "length"), 5));
    BOOST_TEST(is_close(group_value(joined, "cap", "volume"), 2));
    BOOST_TEST(is_close(group_value(joined, "body", "volume"), 8));

    // Gmsh's own choice, a tenth of the diagonal, gives 10 segments.
    BOOST_TEST(group_value(joined, "edge", "elements").as_int64() < 8);
}

BOOST_FIXTURE_TEST_CASE(the_fields_win_over_a_script_that_meshes_itself, Geometry) {
    write("line.geo", R"(Point(1) = {0, 0, 0, 9}; Point(2) = {8, 0, 0, 9}; Line(1) = {1, 2};
Mesh.MeshSizeMax = 4;
Mesh 1;
RefineMesh;
)");
    const json::object found = values("geometry: line.geo\nsize: 2\nsize_factor: 0.5\norder: 2");

    BOOST_TEST(is_close(found.at("length"), 8));
    BOOST_TEST(found.at("elements") == 16);
    BOOST_TEST(found.at("nodes") == 33);
}

BOOST_FIXTURE_TEST_CASE(a_group_that_is_named_body_stays_as_the_user_made_it, Geometry) {
    write("named.geo", std::string(box_script) + "Physical Surface(\"body\") = {1};\n");

    for (const char* fields :
         {"geometry: named.geo", "geometry: box.geo\ngroups: {body: {x: 0}}"}) {
        const json::object found = values(fields);
        BOOST_TEST(is_close(group_value(found, "body", "area"), 2));
        BOOST_TEST(is_close(group_value(found, "rest_of_body", "volume"), 8));
    }
}

BOOST_FIXTURE_TEST_CASE(a_partitioned_mesh_keeps_its_groups, Geometry) {
    write("parts.geo",
          std::string(box_script) + "Physical Volume(\"all\") = {1};\nMesh 3;\nPartitionMesh 3;\n");
    const json::object found = values("geometry: parts.geo");

    BOOST_TEST(is_close(group_value(found, "all", "volume"), 8));
    BOOST_TEST(found.at("groups").as_object().size() == 1);
}

BOOST_FIXTURE_TEST_CASE(ideal_elements_have_quality_one_and_others_their_mean_ratio, Geometry) {
    write("prism.geo", R"(height = 1;
Point(1) = {0, 0, 0}; Point(2) = {1, 0, 0}; Point(3) = {0.5, Sqrt(0.75), 0};
Line(1) = {1, 2}; Line(2) = {2, 3}; Line(3) = {3, 1};
Curve Loop(1) = {1:3}; Plane Surface(1) = {1};
Transfinite Curve{:} = 2; Transfinite Surface{1};
Extrude{0, 0, height}{Surface{1}; Layers{1}; Recombine;}
)");
    describe("axes: {h: [1, 8]}\ngeometry: prism.geo\nparameters: {height: '${{ axes.h }}'}");
    const json::array rows = rows_of(run_ok());

    BOOST_TEST(is_close(rows.at(0).at("gmsh.min_quality"), 1));
    BOOST_TEST(is_close(rows.at(1).at("gmsh.min_quality"), 3.0 * 4 / 66));
    BOOST_TEST(is_close(rows.at(1).at("gmsh.volume"), 2 * std::numbers::sqrt3));
}

BOOST_FIXTURE_TEST_CASE(each_format_is_written_and_its_damage_is_noticed, Geometry) {
    describe(R"(axes: {format: [msh, msh2, inp, vtu, stl, unv, su2, bdf, medit]}
geometry: box.geo
groups: {skin: {}}
format: ${{ axes.format }})");
    const RunReply reply = run_ok();

    const auto without_last_lines = [](std::string bytes) {
        bytes.resize(bytes.rfind('\n', bytes.size() - 40) + 1);
        return bytes;
    };
    for (const json::value& row : rows_of(reply)) {
        const std::string node = "gmsh@format=" + std::string(row.at("format").as_string());
        BOOST_TEST_INFO_SCOPE(node);
        BOOST_TEST(is_close(row.at("gmsh.volume"), 8));
        check_damage_fails(reply, node, "mesh", without_last_lines);
    }
    BOOST_TEST(contains(read_file(output_of(reply, "gmsh@format=msh2", "mesh")), "2.2 0 8"));
}

BOOST_FIXTURE_TEST_CASE(what_cannot_work_is_refused_before_the_run, Geometry) {
    check_refused({
        {"geometry: box.geo\nparameters: {lenght: 1}",
         {},
         "no variable 'lenght'\ndid you mean 'length'?"},
        {"geometry: box.geo\nparameters: {MeshSizeMax: 1}", {}, "no variable 'MeshSizeMax'"},
        {"geometry: box.geo\nparameters: {length: '1; Exit'}",
         {},
         "expected a number for the variable 'length', found text"},
        {"geometry: a.step\nparameters: {length: 1}", {{"a.step", ""}}, "no variable 'length'"},
        {"geometry: a.geo\nparameters: {name: 'a\"; Exit; //'}",
         {{"a.geo", "name = \"a\";"}},
         "cannot hold '\"'"},
        {"geometry: a.geo",
         {{"a.geo", "\nInclude \"b.geo\";"}},
         "a.geo, line 2: there is no file 'b.geo'"},
        {"geometry: a.geo\njoin: true", {{"a.geo", "Mesh 3;"}}, "has a Mesh command"},
        {"geometry: box.geo\ngroups: {a: {x: 0, tags: [1]}}", {}, "either tags or bounds"},
        {"geometry: box.geo\nelements: [C3D4]", {}, "only the format inp"},
    });
}

BOOST_FIXTURE_TEST_CASE(quiet_failures_fail_in_the_words_of_gmsh, Geometry) {
    const std::string box = box_script;
    check_failed({
        {"geometry: a.geo", {{"a.geo", box + "x = ;\n"}}, "a.geo', line 6: syntax error"},
        {"geometry: a.geo", {{"a.geo", box + "Merge \"absent.step\";\n"}}, "Unable to open file"},
        {"geometry: a.geo", {{"a.geo", "// Nothing.\n"}}, "has no curve, face or volume"},
        {"geometry: a.geo",
         {{"a.geo", box + "Physical Surface(\"end\") = {7};\n"}},
         "the physical group 'end' is empty"},
        {"geometry: a.step", {{"a.step", "Not a solid\n"}}, "Could not read file"},
        {"geometry: box.geo\ngroups: {end: {x: 5}}", {}, "the group 'end' is empty"},
        {"geometry: box.geo\ngroups: {end: {tags: [7]}}", {}, "the group 'end' names Surface 7"},
        {"geometry: box.geo\nformat: inp\nelements: [C3D20R]", {}, "fits the mesh, which has C3D4"},
        {"geometry: box.geo\nformat: inp\ngroups: {a: {}, A: {}}", {}, "would both be the set A"},
        {"geometry: a.geo",
         {{"a.geo", box + "Mesh.ElementOrder = 3;\n"}},
         "not of first or second order"},
        {"geometry: a.geo",
         {{"a.geo", "Merge \"a.msh\";\nMesh 0;\n"},
          {"a.msh",
           "$MeshFormat\n2.2 0 8\n$EndMeshFormat\n$Nodes\n4\n1 0 0 0\n2 1 0 0\n3 0 1 0\n"
           "4 1 1 0\n$EndNodes\n$Elements\n1\n1 4 2 0 1 1 2 3 4\n$EndElements\n"}},
         "1 element of 1 flat or inside out"},
    });
}

BOOST_AUTO_TEST_SUITE_END()
