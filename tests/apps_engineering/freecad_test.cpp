#include <array>
#include <cmath>
#include <numbers>

#include <boost/algorithm/string/replace.hpp>
#include <boost/filesystem/operations.hpp>
#include <fmt/format.h>

#include "tenon/sdk/adaptor/formats/geometry.hpp"
#include "tenon/sdk/file.hpp"
#include "tenon/support/adaptor_checks.hpp"
#include "tenon/support/paths.hpp"

namespace tenon::test {
namespace {

constexpr double pi = std::numbers::pi;

/// Made once, since each start of FreeCAD costs time.
const Path& saved_models() {
    static const Project folder;
    static const std::string log = folder.shell(
        fmt::format("HOME=$(mktemp -d -p .) freecadcmd -c "
                    "'import runpy; runpy.run_path(\"{}\")' </dev/null",
                    (source_directory() / "tests/apps_engineering/freecad_models.py").string()));
    return folder.directory();
}

struct FreecadProject : AdaptorProject {
    explicit FreecadProject(const std::string& provider = "freecad") : AdaptorProject(provider) {
        boost::filesystem::copy(saved_models(), directory(),
                                boost::filesystem::copy_options::recursive);
    }
};

struct AssemblyProject : FreecadProject {
    AssemblyProject() : FreecadProject("freecad.assembly") {}
};

void check_point(const json::value& found, const std::array<double, 3>& expected) {
    for (std::size_t axis = 0; axis < expected.size(); ++axis) {
        BOOST_TEST(std::abs(found.at(axis).to_number<double>() - expected[axis]) < 1e-6,
                   compact_json(found) << " differs along axis " << axis);
    }
}

}  // namespace

BOOST_AUTO_TEST_SUITE(freecad_tests)

BOOST_FIXTURE_TEST_CASE(the_example_is_a_washer_whose_run_stands_alone, FreecadProject) {
    put_broken_python_first();
    const RunReply run = run_example();

    for (const int bore : {8, 10}) {
        const std::string node = fmt::format("freecad@bore={}", bore);
        const json::object values = values_of(run, node);
        const double squares = 10 * 10 + bore * bore / 4.0;
        const double volume = pi * (10 * 10 - bore * bore / 4.0) * 2;

        BOOST_TEST(is_close(values.at("volume"), volume));
        BOOST_TEST(is_close(values.at("mass"), volume * 7850e-9));
        BOOST_TEST(is_close(values.at("inertia").at(2).at(2), volume * 7850e-9 * squares / 2));
        BOOST_TEST(is_close(read_stl(read_file(output_of(run, node, "stl"))).volume, volume, 0.01));
        check_point(values.at("size"), {20, 20, 2});
        check_point(values.at("centre_of_mass"), {0, 0, 1});
    }

    check_second_run_executes_nothing("example.yaml");
    for (const char* output : {"step", "stl", "report.json"}) {
        check_damage_fails(run, "freecad@bore=8", output);
    }

    describe("script: example.py");
    check_missing_application("freecad-python3");
    check_export_verifies_alone(run);
}

BOOST_FIXTURE_TEST_CASE(every_kind_of_parameter_reaches_a_document, FreecadProject) {
    describe(R"(model: plate.FCStd
parameters:
  length: 0.05 m
  width: 2
  Sheet.A3: 4
  note: "=1/0 'é\" <b> $HOME"
  Base plate.Height: 5
  Hole.Radius: 3
  Sketch.radius: 2
  Peg.Placement.Base.z: 1
values: {per: per, note: Sheet.note, across: Box.Width}
formats: [step, fcstd])");
    const RunReply run = run_ok();
    const json::object values = values_of(run, "freecad");

    // The cell `width` is in inches.
    BOOST_TEST(is_close(values.at("volume"), (50 * 50.8 - pi * 9) * 5 + pi * 4 * 10));
    BOOST_TEST(compact_json(values.at("objects")) == R"(["Cut","Peg"])");
    check_point(values.at("bounds").at("min"), {-22, -2, 0});
    check_point(values.at("bounds").at("max"), {50, 50.8, 11});
    BOOST_TEST(is_close(values.at("per"), 12.5));
    BOOST_TEST(is_close(values.at("across"), 50.8));
    BOOST_TEST(values.at("note").as_string() == "=1/0 'é\" <b> $HOME");

    check_damage_fails(run, "freecad", "fcstd");
    check_same_outputs(run, run_ok({"--cache=off"}));
}

BOOST_FIXTURE_TEST_CASE(what_one_node_writes_the_next_opens_in_the_same_place, FreecadProject) {
    write("part.py", R"(side = 1.0
result = Part.makeBox(side, 2, parameters["height"])
result.translate(App.Vector(5, 6, 7))
values["note"] = parameters["note"]
open("note.txt", "w").write(parameters["note"]))");
    write("cut.py", R"(result = doc.Objects[0].Shape.common(Part.makeBox(6, 99, 99)))");
    write("flow.yaml", R"(version: tenon.workflow/1
nodes:
  make:
    route: tenon.freecad/1
    with:
      script: part.py
      parameters: {side: 4, height: 3, note: "'); raise SystemExit #\n"}
      formats: [step, fcstd]
      outputs: {note: note.txt}
  from_step:
    route: tenon.freecad/1
    with: {model: "${{ nodes.make.outputs.step }}"}
  from_document:
    route: tenon.freecad/1
    with: {model: "${{ nodes.make.outputs.fcstd }}", script: cut.py, formats: [fcstd]}
)");
    const RunReply run = run_ok();

    BOOST_TEST(read_file(output_of(run, "make", "note")) == "'); raise SystemExit #\n");
    BOOST_TEST(values_of(run, "make").at("note").as_string() == "'); raise SystemExit #\n");
    check_point(values_of(run, "from_step").at("bounds").at("min"), {5, 6, 7});
    check_point(values_of(run, "from_step").at("size"), {4, 2, 3});
    check_point(values_of(run, "from_document").at("size"), {1, 2, 3});
}

BOOST_FIXTURE_TEST_CASE(linked_documents_and_imported_modules_are_followed, FreecadProject) {
    write("part.py", "from shapes import cube\nresult = cube.make()");
    write("shapes/cube.py", "import Part\ndef make(): return Part.makeBox(1, 1, 2)");
    write("flow.yaml", R"(version: tenon.workflow/1
nodes:
  linked: {route: tenon.freecad/1, with: {model: models/linked cube.FCStd}}
  scripted: {route: tenon.freecad/1, with: {script: part.py}}
)");
    BOOST_TEST(is_close(values_of(run_ok(), "linked").at("volume"), 10 * 10 * 5));

    write("shared files/library.FCStd", read("shared files/library2.FCStd"));
    edit("shapes/cube.py", "1, 2", "1, 3");
    const RunReply edited = run_ok();
    BOOST_TEST(is_close(values_of(edited, "linked").at("volume"), 10 * 14 * 7));
    BOOST_TEST(is_close(values_of(edited, "scripted").at("volume"), 3));

    describe("model: models/linked cube.FCStd\nparameters: {height: 9}");
    BOOST_TEST(is_close(values_of(run_ok(), "freecad").at("volume"), 10 * 18 * 9));

    const std::string cube = read("models/linked cube.FCStd");
    check_failed({{"model: outer.FCStd\nfiles: {models: {path: models, retain: false}}",
                   {},
                   "its folder is used in place"}});
    BOOST_TEST((read("models/linked cube.FCStd") == cube));

    boost::filesystem::remove(path("shared files/library.FCStd"));
    check_refused({{"model: models/linked cube.FCStd", {}, "library.FCStd, which is missing"}});
}

BOOST_FIXTURE_TEST_CASE(what_the_files_tell_is_refused_before_the_run, FreecadProject) {
    check_refused({
        {"model: plate.FCStd\nparameters: {lenght: 1}", {}, "did you mean 'length'?"},
        {"model: plate.FCStd\nparameters: {Hol.Radius: 1}", {}, "the model has no object 'Hol'"},
        {"model: plate.FCStd\nvalues: {volume: per}", {}, "has a value 'volume' already"},
        {"model: plate.FCStd\noutputs: {step: a}", {}, "has an output 'step' already"},
        {"model: bad.FCStd", {{"bad.FCStd", first_half(read("plate.FCStd"))}}, "not a FreeCAD"},
        {"model: bad.step", {{"bad.step", first_half(read("block.step"))}}, "is cut short"},
        {"model: part.py", {{"part.py", ""}}, "as `script`"},
    });
}

BOOST_FIXTURE_TEST_CASE(quiet_failures_fail_the_node, FreecadProject) {
    const std::string plate = "model: plate.FCStd\nparameters: ";
    const std::string script = "script: part.py";
    const std::string garbled =
        boost::replace_first_copy(read("block.step"), "CARTESIAN_POINT('',(", "CARTESIAN_POINT(((");

    check_failed({
        {"model: rounded.FCStd\nparameters: {Box.Length: 1}", {}, "Fillet: BRep_API: command not"},
        {plate + "{Box.Length: 5}", {}, "was set to 5.0, but FreeCAD made it 40.0"},
        {plate + "{Hole.Raduis: 5}", {}, "Hole has no property 'Raduis'; did you mean 'Radius'?"},
        {plate + "{Pad.Type: Nope}", {}, "cannot be set: 'Nope' is not part of the enumeration"},
        {plate + "{length: 3 kg}", {}, "'3 kg' is not of the kind Length"},
        {plate + "{count: '=Box.Height'}", {}, "neither a number nor a number with a unit"},
        {"model: orphan.FCStd\nparameters: {Ball.Radius: 2}", {}, "workbench that made it"},
        {"model: bad.step", {{"bad.step", garbled}}, "ERR StepFile"},
        {script, {{"part.py", "\nPart.makeBox(0, 1, 1)"}}, "part.py:2: ValueError: length of box"},
        {script, {{"part.py", "import os\nos._exit(0)"}}, "stopped before the work was done"},
        {script, {{"part.py", "pass"}}, "the model has no visible solid"},
        {script,
         {{"part.py", "result = Part.makeBox(1, 1, 1).cut(Part.makeBox(2, 2, 2))"}},
         "the shape of Part is empty"},
        {script + "\nparameters: {sied: 2}",
         {{"part.py", "side = 1\nresult = Part.makeSphere(side)"}},
         "part.py has no parameter 'sied'; did you mean 'side'?"},
    });
}

BOOST_FIXTURE_TEST_CASE(an_assembly_lists_its_parts_and_finds_where_they_collide, AssemblyProject) {
    write("cube.py", "side = 10\nresult = Part.makeBox(side, side, side)");
    describe(R"(density: 1000
formats: [step, stl, fcstd]
parts:
  - {name: a, script: cube.py}
  - {name: b, script: cube.py, position: [18, 0, 0], rotate: [{axis: [0, 0, 1], angle: 90}]}
  - {name: c, script: cube.py, parameters: {side: 2}, relative_to: b, position: [10, 0, 0]}
  - {name: d, model: block.step, position: [0, 0, 20], density: 2000})");
    const RunReply run = run_ok();
    const json::object values = values_of(run, "freecad");

    // b spans x from 8 to 18. c only touches it, at y = 10.
    BOOST_TEST(is_close(values.at("interference"), 200));
    BOOST_TEST(values.at("interferences").as_array().size() == 1U);
    BOOST_TEST(values.at("interferences").at(0).at("second").as_string() == "b");
    BOOST_TEST(is_close(values.at("mass"), 2008e-6 + 12e-6));
    check_point(values.at("bounds").at("max"), {18, 12, 23});
    BOOST_TEST(contains(read_file(output_of(run, "freecad", "parts")), "\na,2,cube.py,"));

    const std::string step = read_file(output_of(run, "freecad", "step"));
    BOOST_TEST(read_step_entities(step).at("MANIFOLD_SOLID_BREP") == 3U);
    check_second_run_executes_nothing();
    check_damage_fails(run, "freecad", "parts");
    check_same_outputs(run, run_ok({"--cache=off"}));

    write("whole.step", step);
    write("whole.yaml", "version: tenon.freecad/1\nmodel: whole.step");
    const json::object whole = values_of(run_ok({}, "whole.yaml"), "freecad");
    BOOST_TEST(is_close(whole.at("volume"), 2014));
    check_point(whole.at("bounds").at("max"), {18, 12, 23});

    check_export_verifies_alone(run);
}

BOOST_FIXTURE_TEST_CASE(an_assembly_measures_clearance_and_names_a_bad_part, AssemblyProject) {
    BOOST_TEST(is_close(values_of(run_example(), "freecad").at("clearance"), 0.5));

    const std::string first = "parts:\n- {name: a, model: block.step}\n";
    check_refused({
        {first + "- {name: a, model: block.step}", {}, "two parts are named 'a'"},
        {first + "- {name: b, model: block.step, relative_to: b}", {}, "no part before this one"},
        {first + "- {name: b, model: plate.FCStd, parameters: {x: 1}}", {}, "alias 'x'"},
    });
    check_failed({{first + "- {name: b, model: plate.FCStd, objects: [Pig]}",
                   {},
                   "in the part 'b': the model has no object 'Pig'"}});
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace tenon::test
