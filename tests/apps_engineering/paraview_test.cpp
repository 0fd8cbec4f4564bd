#include <fmt/format.h>

#include "tenon/sdk/adaptor/formats/csv.hpp"
#include "tenon/sdk/content.hpp"
#include "tenon/sdk/directory.hpp"
#include "tenon/support/adaptor_checks.hpp"

namespace tenon::test {
namespace {

/// A unit square. `heat` is 0 at x = 0 and `peak` at x = 1, and `flow` is (3, 4, 0) everywhere.
std::string square(int peak) {
    return fmt::format(R"(<VTKFile type="ImageData">
<ImageData WholeExtent="0 1 0 1 0 0" Origin="0 0 0" Spacing="1 1 1"><Piece Extent="0 1 0 1 0 0">
<PointData Scalars="heat">
<DataArray Name="heat" type="Float64" format="ascii">0 {0} 0 {0}</DataArray>
<DataArray Name="flow" type="Float64" NumberOfComponents="3" format="ascii">
3 4 0 3 4 0 3 4 0 3 4 0</DataArray>
</PointData></Piece></ImageData></VTKFile>
)",
                       peak);
}

struct ParaviewProject : AdaptorProject {
    ParaviewProject() : AdaptorProject("paraview") {
        write("square.vti", square(10));
        write("frames/late.vti", square(30));
        write("my study/series.pvd", R"(<VTKFile type="Collection"><Collection>
<DataSet timestep="0.5" file="../square.vti"/>
<DataSet timestep="2" file="../frames/late.vti"/>
</Collection></VTKFile>)");
    }
};

}  // namespace

BOOST_AUTO_TEST_SUITE(paraview_tests)

BOOST_FIXTURE_TEST_CASE(the_example_clips_a_bar_and_its_run_stands_alone, ParaviewProject) {
    put_broken_python_first();
    const RunReply run = run_example();
    const json::object values = values_of(run, "paraview");

    BOOST_TEST(is_close(values.at("hot_volume"), 3));
    BOOST_TEST(is_close(values.at("mean_temperature"), 70));
    BOOST_TEST(compact_json(values.at("ranges")) == R"({"temperature":{"min":40,"max":100}})");
    BOOST_TEST(compact_json(values.at("bounds")) == R"({"min":[1,0,0],"max":[4,1,1]})");
    BOOST_TEST(read_csv_shape(read_file(output_of(run, "paraview", "table"))).records == 13U);

    check_second_run_executes_nothing("example.yaml");
    for (const char* output : {"table", "picture", "report.json"}) {
        check_damage_fails(run, "paraview", output);
    }

    describe("data: square.vti");
    check_missing_application("python3-paraview");
    check_export_verifies_alone(run);
}

BOOST_FIXTURE_TEST_CASE(a_series_is_measured_at_any_time_and_its_files_are_followed,
                        ParaviewProject) {
    describe(R"(data: my study/series.pvd
filters:
  - {type: Slice, name: cut, properties: {SliceType.Origin: [0.25, 0, 0]}}
  - {type: ProbeLocation, input: data, properties: {ProbeType.Center: [0.5, 0.5, 0]}}
  - {type: PointSource, properties: {Center: [0.1, 0.5, 0], Radius: 0}}
  - {type: ResampleWithDataset, input: data, properties: {DestinationMesh: PointSource}}
  - type: Calculator
    input: data
    properties: {Function: 2 * heat, ResultArrayName: "é'); $HOME #"}
values:
  total: {measure: integral, array: heat, all_times: true}
  flux: {measure: integral, array: flow, of: cut}
  speed: {measure: max, array: flow}
  across: {measure: min, array: flow, component: Y}
  middle: {measure: max, array: heat, of: ProbeLocation}
  sampled: {measure: max, array: heat, of: ResampleWithDataset}
  line: {measure: length, of: cut}
exports:
  lines: {format: vtp, of: cut, all_times: true}
  legacy: {format: vtk})");
    const RunReply run = run_ok();
    const json::object values = values_of(run, "paraview");

    BOOST_TEST(compact_json(values.at("times")) == "[0.5,2]");
    BOOST_TEST(compact_json(values.at("total")) == "[5,15]");
    BOOST_TEST(compact_json(values.at("flux")) == "[3,4,0]");
    BOOST_TEST(is_close(values.at("speed"), 5));
    BOOST_TEST(is_close(values.at("across"), 4));
    BOOST_TEST(is_close(values.at("middle"), 15));
    BOOST_TEST(is_close(values.at("sampled"), 3, 1e-6));
    BOOST_TEST(is_close(values.at("line"), 1));
    BOOST_TEST(is_close(values.at("ranges").at("é'); $HOME #").at("max"), 60));
    check_damage_fails(run, "paraview", "lines/00001.vtp");
    check_damage_fails(run, "paraview", "legacy");

    write("frames/late.vti", square(50));
    BOOST_TEST(is_close(values_of(run_ok(), "paraview").at("middle"), 25));
}

BOOST_FIXTURE_TEST_CASE(two_pictures_drawn_at_once_have_the_exact_colours, ParaviewProject) {
    write("pixel.py", R"(from paraview import servermanager, simple
for index, name in enumerate(["first", "second"]):
    picture = servermanager.Fetch(simple.PNGSeriesReader(FileNames=[f"frames/0000{index}.png"]))
    pixels = picture.GetPointData().GetArray(0)
    values[name] = [pixels.GetTuple(16 * 64 + x) for x in (2, 32)]
)");
    write("flow.yaml", R"(version: tenon.workflow/1
axes: {replicate: [1, 2]}
nodes:
  draw:
    route: tenon.paraview/1
    each: [replicate]
    with:
      data: my study/series.pvd
      filters: [{type: Clip, properties: {ClipType.Origin: [0.5, 0, 0], Invert: false}},
                {type: Calculator, properties: {Function: heat / coordsX}}]
      images:
        frames:
          {color: Result, colormap: Grayscale, legend: false, axes: false, all_times: true,
           background: "#ff8000", size: [64, 32], properties: {Ambient: 1, Diffuse: 0}}
  look:
    route: tenon.paraview/1
    with: {script: pixel.py, files: {frames: "${{ all(nodes.draw.outputs.frames)[0] }}"}}
)");
    const RunReply run = run_ok({"-j", "2"});

    // One range of colours spans both times, so the first is black and the second white.
    const json::object seen = values_of(run, "look");
    BOOST_TEST(compact_json(seen.at("first")) == "[[255,128,0],[0,0,0]]");
    BOOST_TEST(compact_json(seen.at("second")) == "[[255,128,0],[255,255,255]]");

    BOOST_TEST(Content::of_path(output_of(run, "draw@replicate=1", "frames")).sha256.hex() ==
               Content::of_path(output_of(run, "draw@replicate=2", "frames")).sha256.hex());
}

BOOST_FIXTURE_TEST_CASE(a_state_from_elsewhere_takes_parameters_and_other_data, ParaviewProject) {
    write("save.py", R"(import os
from paraview.simple import *
level = 1
reader = OpenDataFile(os.path.abspath("square.vti"))
reader.UpdatePipeline()
Show(Contour(reader, ContourBy=["POINTS", "heat"], Isosurfaces=[level]))
SaveState("view.pvsm")
)");
    describe(R"(script: save.py
files: {square.vti: square.vti}
parameters: {level: 5}
outputs: {state: view.pvsm})");
    const RunReply saved = run_ok();
    BOOST_TEST(is_close(values_of(saved, "paraview").at("bounds").at("min").at(0), 0.5));
    write("view.pvsm", read_file(output_of(saved, "paraview", "state")));

    write("flow.yaml", R"(version: tenon.workflow/1
nodes:
  beside:
    route: tenon.paraview/1
    with:
      state: view.pvsm
      parameters: {Contour1.Isosurfaces: [2.5]}
      images: {picture: {view: RenderView1, size: [64, 48]}}
  other:
    route: tenon.paraview/1
    with: {state: view.pvsm, data: other.vti}
)");
    write("other.vti", square(40));
    const RunReply run = run_ok();
    BOOST_TEST(is_close(values_of(run, "beside").at("bounds").at("min").at(0), 0.25));
    BOOST_TEST(is_close(values_of(run, "other").at("bounds").at("min").at(0), 0.125));

    const std::string state = "state: view.pvsm\nparameters: ";
    check_refused({{state + "{Contour.Isosurfaces: 1}", {}, "did you mean 'Contour1'?"},
                   {state + "{Contour1.Script: '${{ 1 }}'}", {}, "code"}});

    remove_tree(path("square.vti"));
    check_refused({{"state: view.pvsm", {}, "square.vti, which is missing"}});
}

BOOST_FIXTURE_TEST_CASE(steps_of_one_name_keep_their_order_and_cannot_be_named, ParaviewProject) {
    const std::string filters = R"(data: square.vti
filters:
  - {type: Calculator, properties: {Function: heat + 1}}
  - {type: Calculator, properties: {Function: 2 * Result}}
  - {type: Slice}
)";
    write("idle.py", "");
    describe(filters + "script: idle.py");
    BOOST_TEST(is_close(values_of(run_ok(), "paraview").at("ranges").at("Result").at("max"), 12));

    check_failed({{filters + "values: {n: {measure: points, of: Calculator}}",
                   {},
                   "several steps are named 'Calculator'"}});
}

BOOST_FIXTURE_TEST_CASE(an_openfoam_case_that_is_used_in_place_gains_no_file, ParaviewProject) {
    const auto write_foam = [&](const std::string& path, const char* kind, const char* content) {
        write("case/" + path,
              fmt::format("FoamFile {{ version 2.0; format ascii; class {}; object {}; }}\n{}\n",
                          kind, Path(path).filename().string(), content));
    };

    // One tetrahedron.
    write_foam("constant/polyMesh/points", "vectorField", "4((0 0 0) (1 0 0) (0 1 0) (0 0 1))");
    write_foam("constant/polyMesh/faces", "faceList", "4(3(0 2 1) 3(0 1 3) 3(0 3 2) 3(1 2 3))");
    write_foam("constant/polyMesh/owner", "labelList", "4(0 0 0 0)");
    write_foam("constant/polyMesh/neighbour", "labelList", "0()");
    write_foam("constant/polyMesh/boundary", "polyBoundaryMesh",
               "1(walls { type wall; nFaces 4; startFace 0; })");
    write_foam("2/p", "volScalarField",
               "internalField uniform 7; boundaryField { walls { type zeroGradient; } }");

    describe("data: {path: case, retain: false}\nentry: case.foam");
    const json::object values = values_of(run_ok(), "paraview");

    BOOST_TEST(values.at("time") == 2);
    BOOST_TEST(values.at("ranges").at("p").at("max") == 7);
    BOOST_TEST(!exists("case/case.foam"));
}

BOOST_FIXTURE_TEST_CASE(what_the_files_tell_is_refused_before_the_run, ParaviewProject) {
    const std::string data = "data: square.vti\n";
    check_refused({
        {"data: cut.vti",
         {{"cut.vti", first_half(square(1))}},
         "cut.vti cannot be read: it is cut"},
        {"data: cut.stl", {{"cut.stl", "solid a\nfacet normal 0 0 1"}}, "is not an STL file"},
        {"data: frames\nentry: ../a.foam", {}, "is not a path inside"},
        {"data: [square.vti]\nentry: a.vti", {}, "needs one directory"},
        {"tolerate: []", {}, "there is nothing to work on"},
        {data + "parameters: {a: 1}", {}, "only a state or a script has parameters"},
        {data + "values: {points: {measure: cells}}", {}, "has a value 'points' already"},
        {data + "values: {a: {measure: max}}", {}, "array"},
        {data + "images: {a: {view: b, color: heat}}", {}, "cannot be given with `view`"},
        {data + "filters: [{type: ProgrammableFilter, properties: {Script: '${{ 1 }}'}}]",
         {},
         "code"},
    });
}

BOOST_FIXTURE_TEST_CASE(quiet_failures_fail_the_node, ParaviewProject) {
    const std::string filter = "data: square.vti\nfilters:\n- ";
    const std::string short_list =
        "# vtk DataFile Version 3.0\nx\nASCII\nDATASET POLYDATA\nPOINTS 3 float\n0 0 0 1";

    write("corrupt.vti", square(1));
    edit("corrupt.vti", "0 1 0 1</", "0 1 x</");

    check_failed({
        {"data: corrupt.vti", {}, "vtkXMLImageDataReader: Error reading extent"},
        {"data: short.vtk", {{"short.vtk", short_list}}, "Error reading ascii data"},
        {filter + "{type: ProgrammableFilter, properties: {Script: 1/0}}", {}, "ZeroDivisionError"},
        {filter + "{type: Contour, properties: {ContourBy: haet}}", {}, "did you mean 'heat'?"},
        {filter + "{type: Slice, properties: {SliceType.Orign: 1}}", {}, "did you mean 'Origin'?"},
        {"data: my study/series.pvd\ntime: 3", {}, "runs from the time 0.5 to 2.0, not to 3"},
    });
}

BOOST_FIXTURE_TEST_CASE(the_schema_is_bundled_by_category, ParaviewProject) {
    const Finished bundled = tenon({"schema", "tenon.paraview/1", "--bundle", "bundle"});
    BOOST_TEST_REQUIRE(bundled.status == 0, bundled.err);

    const std::map<std::string, std::string> definitions = {{"common", "properties"},
                                                            {"readers", "reader"},
                                                            {"filters", "filter"},
                                                            {"rendering", "camera"},
                                                            {"writers", "export"}};
    for (const auto& [category, definition] : definitions) {
        const json::value member = parse_json(read("bundle/" + category + ".schema.json"));
        BOOST_TEST(member.at("$defs").as_object().contains(definition), category);
    }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace tenon::test
