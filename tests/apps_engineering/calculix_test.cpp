#include <cmath>
#include <numbers>

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>

#include "tenon/support/adaptor_checks.hpp"

using namespace tenon;
using namespace tenon::test;

BOOST_AUTO_TEST_SUITE(calculix_tests)

namespace {

/// CalculiX extrapolates stresses to the nodes with constants of about five digits.
constexpr double stress_accuracy = 1e-3;

constexpr const char* cube_mesh = R"(*NODE, NSET=NALL
1, 0, 0, 0
2, 1, 0, 0
3, 1, 1, 0
4, 0, 1, 0
5, 0, 0, 1
6, 1, 0, 1
7, 1, 1, 1
8, 0, 1, 1
*ELEMENT, TYPE=C3D8, ELSET=EALL
1, 1, 2, 3, 4, 5, 6, 7, 8
*NSET, NSET=BASE
1, 2, 3, 4
*NSET, NSET=TOP
5, 6, 7, 8
)";

/// A unit cube that is pulled by `force` at each of its upper corners.
constexpr const char* cube_deck = R"(*HEADING
A cube <b>under</b> <force>
** Not <this> one.
*Include, Input=cube.msh
*PARAMETER
force = 1  # A default.
*MATERIAL, NAME=STEEL
*ELASTIC
1000, 0
*DENSITY
2
*CONDUCTIVITY
5
*SOLID SECTION, ELSET=EALL, MATERIAL=STEEL
*BOUNDARY
BASE, 1, 3
*STEP
*STATIC
*CLOAD
TOP, 3, <force>
*NODE PRINT, NSET=BASE, TOTALS=ONLY
RF
*NODE PRINT, NSET=TOP
U
*END STEP
)";

std::string cube_with(const std::string& from, const std::string& to) {
    BOOST_TEST_REQUIRE(contains(cube_deck, from));
    return boost::replace_first_copy(std::string(cube_deck), from, to);
}

struct Deck : AdaptorProject {
    Deck() : AdaptorProject("calculix") {
        write("cube.msh", cube_mesh);
        write("cube.inp", cube_deck);
    }

    json::object values(const std::string& fields) const {
        describe(fields);
        return values_of(run_ok(), "calculix");
    }
};

}  // namespace

BOOST_FIXTURE_TEST_CASE(the_example_bends_as_a_beam_and_is_reproducible, Deck) {
    const RunReply first = run_example();

    // The clamp also stops the section from contracting, which makes so coarse a beam stiffer.
    BOOST_TEST(rows_of(first).size() == 2);
    for (const json::value& row : rows_of(first)) {
        const double inertia = 20 * std::pow(row.at("height").to_number<double>(), 3) / 12;
        const double deflection = 100 * std::pow(400, 3) / (3 * 210000 * inertia);
        BOOST_TEST(is_close(row.at("calculix.max_displacement"), deflection, 0.05));
    }

    const std::string frd = read_file(output_of(first, "calculix@height=10", "frd"));
    BOOST_TEST(contains(frd, "1UTIME" + std::string(40, ' ')));
    BOOST_TEST(contains(frd, "1UDATE" + std::string(40, ' ')));

    check_second_run_executes_nothing("example.yaml");
    check_same_outputs(first, run_ok({"--cache", "off", "-j", "2"}, "example.yaml"));
    for (const char* output : {"frd", "dat", "vtu"}) {
        check_damage_fails(first, "calculix@height=10", output);
    }

    write("flow.yaml", read("example.yaml"));
    check_missing_application("calculix-ccx");
    check_export_verifies_alone(first);
}

BOOST_FIXTURE_TEST_CASE(numbers_keep_their_value_whatever_their_length_and_sign, Deck) {
    // Cut to 20 characters, the modulus would be 1 and the force 1.23.
    write("cube.inp", cube_with("1000, 0", "1.000000000000000000D+03, 0"));
    edit("cube.inp", "3, <force>", "3, -<force>");
    describe(R"(axes: {force: [1.234567890123456e-5, -2, 1e-120]}
deck: cube.inp
parameters: {force: '${{ axes.force }}'})");
    const RunReply reply = run_ok();

    for (const json::value& row : rows_of(reply)) {
        const double force = row.at("force").to_number<double>();
        const json::object found = values_of(reply, fmt::format("calculix@force={}", force));

        BOOST_TEST(is_close(found.at("reactions").at("base").at(2), 4 * force, 1e-6));
        BOOST_TEST(is_close(found.at("displacements").at("top").at(2), -4 * force / 1000, 1e-6));
    }
}

BOOST_FIXTURE_TEST_CASE(includes_are_followed_filled_and_keyed, Deck) {
    write("model/results.inp",
          cube_with("*ELASTIC\n1000, 0", "*INCLUDE, INPUT=\"../my data/<grade>.inc\""));
    write("my data/soft.inc", "\xEF\xBB\xBF*ELASTIC\r\n*INCLUDE,INPUT=Modulus.inc");
    write("my data/Modulus.inc", "<modulus>, 0");

    const json::object found = values(
        "deck: model/results.inp\nparameters: {grade: soft, modulus: 500}\nfiles: {cube.msh: "
        "cube.msh}");
    BOOST_TEST(is_close(found.at("max_displacement"), 4.0 / 500));
    BOOST_TEST(is_close(found.at("max_stress"), 4, stress_accuracy));

    edit("my data/Modulus.inc", "<modulus>", "<modulus>0");
    BOOST_TEST(is_close(values_of(run_ok(), "calculix").at("max_displacement"), 4.0 / 5000));
}

BOOST_FIXTURE_TEST_CASE(states_give_the_extremes_and_modes_do_not, Deck) {
    const std::string steps = R"(*STEP
*STATIC
*CLOAD
TOP, 3, -3
*NODE FILE
U
*EL FILE
S
*END STEP
*STEP
*FREQUENCY
1
*END STEP
)";
    write("text.inp", cube_with("*END STEP", "*NODE FILE\nU\n*END STEP") + steps);
    write("binary.inp", read("text.inp"));
    shell("sed -i 's/NODE FILE/NODE OUTPUT/; s/EL FILE/ELEMENT OUTPUT/' binary.inp");

    for (const char* deck : {"text.inp", "binary.inp"}) {
        describe(fmt::format("deck: {}\nseries: true\noutputs: {{status: results.sta}}", deck));
        const RunReply reply = run_ok();
        const json::object found = values_of(reply, "calculix");

        BOOST_TEST(is_close(found.at("steps").at(0).at("max_displacement"), 0.004));
        BOOST_TEST(is_close(found.at("max_displacement"), 0.012));
        BOOST_TEST(is_close(found.at("min_principal_stress"), -12, stress_accuracy));
        BOOST_TEST(is_close(found.at("displacements").at("top").at(2), -0.012));

        BOOST_TEST(contains(read_file(output_of(reply, "calculix", "vtu")), "U_mode1"));
        BOOST_TEST(contains(reply.output("calculix", "series/results.pvd"), "frame-00003.vtu"));
    }
}

BOOST_FIXTURE_TEST_CASE(a_column_buckles_and_vibrates_as_euler_says, Deck) {
    run_example();
    edit("example.inp", "*STATIC", "*FREQUENCY\n3\n*END STEP\n*STEP\n*BUCKLE\n1");
    edit("example.inp", "TIP, 3", "TIP, 1");
    const json::object found =
        values("deck: example.inp\nparameters: {height: 5, force: 100, poisson: 0}");

    const double stiffness = 210000.0 * 20 * 125 / 12;
    const double load = std::pow(std::numbers::pi / 800, 2) * stiffness;
    BOOST_TEST(is_close(found.at("first_buckling_factor"), load / 100, 0.01));

    const double rate = std::pow(1.875104 / 400, 2) * std::sqrt(stiffness / (7.85e-9 * 100));
    BOOST_TEST(is_close(found.at("first_frequency"), rate / (2 * std::numbers::pi), 0.01));
    BOOST_TEST(found.at("frequencies").as_array().size() == 3);
    BOOST_TEST(!found.contains("max_displacement"));
    BOOST_TEST(is_close(found.at("displacements").at("tip").at(0), -400 / 210000.0, 0.01));
}

BOOST_FIXTURE_TEST_CASE(heat_flows_by_the_law_of_fourier, Deck) {
    const std::string deck = cube_deck;
    write("cube.inp",
          deck.substr(0, deck.find("*BOUNDARY")) + R"(*INITIAL CONDITIONS, TYPE=TEMPERATURE
NALL, 0
*STEP
*HEAT TRANSFER, STEADY STATE
*BOUNDARY
BASE, 11, 11, 20
TOP, 11, 11, 50
*NODE FILE
NT
*NODE PRINT, NSET=TOP
NT, RFL
*EL PRINT, ELSET=EALL, TOTALS=ONLY
EVOL
*END STEP
)");
    const json::object found = values("deck: cube.inp");

    BOOST_TEST(is_close(found.at("min_temperature"), 20));
    BOOST_TEST(is_close(found.at("max_temperature"), 50));
    BOOST_TEST(is_close(found.at("temperatures").at("top"), 50));
    BOOST_TEST(is_close(found.at("heat_flows").at("top"), 150));
    BOOST_TEST(is_close(found.at("volumes").at("eall"), 1));
}

// A wrong node order, face number or set would disturb the uniform stress.
BOOST_FIXTURE_TEST_CASE(every_kind_of_mesh_from_gmsh_passes_the_patch_test, Deck) {
    write("block.geo", R"(quadrangles = 0; layers = 0;
Point(1) = {0, 0, 0, 1}; Point(2) = {0, 1, 0, 1}; Point(3) = {2, 1, 0, 1}; Point(4) = {2, 0, 0, 1};
Line(1) = {1, 2}; Line(2) = {2, 3}; Line(3) = {3, 4}; Line(4) = {4, 1};
Curve Loop(1) = {1:4}; Plane Surface(1) = {1};  // Clockwise.
If (quadrangles) Transfinite Surface{1}; Recombine Surface{1}; EndIf
If (layers > 0) Extrude{0, 0, 1}{Surface{1}; Layers{layers}; Recombine;} EndIf
If (layers < 0) Extrude{0, 0, 1}{Surface{1};} EndIf
)");
    write("block.inp", R"(*INCLUDE, INPUT=mesh.inp
*MATERIAL, NAME=M
*ELASTIC
1000, 0
*SOLID SECTION, ELSET=EALL, MATERIAL=M
1
*BOUNDARY
LEFT, 1, 1
FRONT, 2, 2
FLOOR, 3, 3
*STEP
*STATIC
*DSLOAD
RIGHT, P, 3
BACK, P, -5
*END STEP
)");
    write("flow.yaml", R"(version: tenon.workflow/1
axes:
  order: [1, 2]
  kind:
    - {quadrangles: 0, layers: 0}
    - {quadrangles: 1, layers: 0}
    - {quadrangles: 0, layers: -1}
    - {quadrangles: 0, layers: 2}
    - {quadrangles: 1, layers: 2}
nodes:
  mesh:
    route: tenon.gmsh/1
    with:
      geometry: block.geo
      parameters: ${{ axes.kind }}
      order: ${{ axes.order }}
      format: inp
      groups:
        left: {x: min, of: &sides "${{ 'curves' if axes.kind.layers == 0 else 'faces' }}"}
        right: {x: max, of: *sides}
        front: {y: min, of: *sides}
        back: {y: max, of: *sides}
        floor: {z: 0}
  solve:
    route: tenon.calculix/1
    with: {deck: block.inp, files: {mesh.inp: "${{ nodes.mesh.outputs.mesh }}"}}
)");
    const json::array rows = rows_of(run_ok());

    BOOST_TEST(rows.size() == 10);
    for (const json::value& row : rows) {
        BOOST_TEST_INFO_SCOPE(compact_json(row));
        BOOST_TEST(is_close(row.at("solve.max_stress"), 7, stress_accuracy));
        BOOST_TEST(is_close(row.at("solve.max_principal_stress"), 5, stress_accuracy));
        BOOST_TEST(is_close(row.at("solve.min_principal_stress"), -3, stress_accuracy));
        BOOST_TEST(is_close(row.at("solve.max_displacement"), std::hypot(0.006, 0.005), 1e-5));
    }
}

BOOST_FIXTURE_TEST_CASE(what_cannot_work_is_refused_before_the_run, Deck) {
    check_refused({
        {"deck: cube.inp\nparameters: {forse: 1}",
         {},
         "no placeholder <forse>\ndid you mean 'force'?"},
        {"deck: cube.inp\nparameters: {this: 1}", {}, "no placeholder <this>"},
        {"deck: cube.inp\nparameters: {b: 1}", {}, "no placeholder <b>"},
        {"deck: cube.inp\nparameters: {force: '1, 2'}", {}, "cannot hold ','"},
        {"deck: cube.inp\nparameters: {force: \"1\\n*END STEP\"}", {}, "cannot hold a line break"},
        {"deck: a.inp", {{"a.inp", cube_with("1000", "<E>")}}, "a.inp, line 9: <E> has no value"},
        {"deck: a.inp", {{"a.inp", cube_with("= 1", "= 2*3")}}, "a.inp, line 6: expected `name ="},
        {"deck: a.inp",
         {{"a.inp", cube_with("cube.msh", "b.msh")}},
         "a.inp, line 4: there is no file 'b.msh'"},
        {"deck: a.inp", {{"a.inp", "*INCLUDE, INPUT=a.inp"}}, "does a file include itself?"},
        {"deck: cube.msh", {}, "the deck has no *STEP"},
    });
}

BOOST_FIXTURE_TEST_CASE(quiet_failures_fail_in_the_words_of_calculix, Deck) {
    check_failed({
        {"deck: a.inp",
         {{"a.inp", cube_with("*BOUNDARY\nBASE, 1, 3\n", "")}},
         "is probably not held"},
        {"deck: a.inp",
         {{"a.inp",
           cube_with("*BOUNDARY\nBASE, 1, 3\n*STEP\n*STATIC", "*STEP\n*STATIC\n*EL FILE\nS")}},
         "is probably not held"},
        {"deck: a.inp",
         {{"a.inp", cube_with("*BOUNDARY\nBASE, 1, 3\n*STEP\n*STATIC",
                              "*STEP\n*STATIC\n*ELEMENT OUTPUT\nS")}},
         "is probably not held"},
        // With too few unknowns for ARPACK, CalculiX reports the error and exits with 0.
        {"deck: a.inp",
         {{"a.inp", cube_with("*STEP\n*STATIC\n*CLOAD\nTOP, 3, <force>",
                              "TOP, 1, 2\n*STEP\n*FREQUENCY\n1")}},
         "the check 'no errors' failed: *ERROR in d[n,s]aupd"},
        {"deck: cube.inp\ndisplacement_limit: 0.001", {}, "a node moves by 0.004"},
        {"deck: cube.inp\nparameters: {force: heavy}", {}, "*ERROR reading *CLOAD"},
        {"deck: a.inp",
         {{"a.inp", cube_with("MATERIAL=STEEL", "MATERIAL=STEAL")}},
         "nonexistent material"},
        {"deck: a.inp", {{"a.inp", cube_with("*STEP", "*STEP, NLGOEM")}}, "not recognized: NLGOEM"},
        {"deck: a.inp", {{"a.inp", cube_with("*CLOAD", "*CLAOD")}}, "*CLAOD"},
        {"deck: a.inp",
         {{"a.inp", std::string(cube_deck) + "*END STEP\n"}},
         "*ERROR in calinput: *END STEP"},
    });

    write("a.inp", cube_with("*STEP", "*PREPRINT, ECHO=NO\n*STEP"));
    BOOST_TEST(is_close(values("deck: a.inp\ntolerate: ['*PREPRINT']").at("max_stress"), 4,
                        stress_accuracy));
}

BOOST_AUTO_TEST_SUITE_END()
