#include <cmath>

#include "../manual/follow.hpp"
#include "tenon/support/adaptor_checks.hpp"
#include "tenon/support/paths.hpp"

using namespace tenon;
using namespace tenon::test;

BOOST_AUTO_TEST_SUITE(chain_tests)

namespace {

constexpr const char* cantilever_deck = R"(*INCLUDE, INPUT=mesh.inp
*MATERIAL, NAME=STEEL
*ELASTIC
210000, 0.3
*SOLID SECTION, ELSET=EALL, MATERIAL=STEEL
*BOUNDARY
ROOT, 1, 3
*STEP
*STATIC
*CLOAD
TIP, 3, -<nodal_force>
*NODE PRINT, NSET=TIP
U
*NODE PRINT, NSET=ROOT
RF
*END STEP
)";

/// The node that solves the mesh of the node "mesh" under 100 N.
constexpr const char* solving_node = R"(
  solve:
    route: tenon.calculix/1
    with:
      deck: beam.inp
      files: {mesh.inp: "${{ nodes.mesh.outputs.mesh }}"}
      parameters: {nodal_force: "${{ 100 / nodes.mesh.values.groups.tip.nodes }}"}
)";

/// Every command that uses a run's evidence, on the bracket's run or on an export of it.
void check_evidence_is_usable(const Project& project, const std::string& run,
                              const std::string& name) {
    BOOST_TEST_INFO_SCOPE(name);
    const auto reply = [&](std::vector<std::string> arguments) {
        arguments.emplace_back("--json");
        const Finished finished = project.tenon(std::move(arguments));
        BOOST_TEST_REQUIRE(finished.status == 0, finished.out << finished.err);
        return finished.json();
    };

    reply({"report", run, "-o", name + ".html"});
    constexpr std::string_view png_in_base64 = "iVBORw0KGgo";
    BOOST_TEST(project.read(name + ".html").find(png_in_base64) != std::string::npos);

    reply({"promote", run, "part", "step", name + "/bracket-{thickness}.step"});
    BOOST_TEST(project.read(name + "/bracket-5.step").starts_with("ISO-10303-21;"));

    reply({"sign", run, "--key", "private.pem"});
    reply({"export", run, name + ".zip", "--ro-crate"});
    BOOST_TEST(reply({"verify", run, "--key", "public.pem"}).at("verified") == true);
    BOOST_TEST(reply({"diff", "outputs/latest", run}).at("identical") == true);

    // One case of each application: the whole study again would double this test's time.
    for (const char* node :
         {"part@thickness=5", "mesh@thickness=5,size=12", "solve@thickness=5,size=12,load=400",
          "lightest", "convergence", "report"}) {
        const json::value replayed = reply({"replay", run, node});
        BOOST_TEST(replayed.at("cases").as_array().size() == 1);
    }
    BOOST_TEST(reply({"replay", run, "--dry-run"}).at("counts").at("ready") == 3 + 9 + 27 + 3);
}

}  // namespace

BOOST_FIXTURE_TEST_CASE(the_bracket_example_renders_the_lightest_design_that_passes, Project) {
    copy_example("bracket");
    const RunReply reply = run_ok({}, "study.yaml");
    BOOST_TEST(reply.count("succeeded") == 3 + 9 + 27 + 3);

    for (const json::value& row : rows_of(reply)) {
        BOOST_TEST_INFO_SCOPE(compact_json(row));
        const double load = row.at("load").to_number<double>();
        BOOST_TEST(is_close(row.at("solve.reactions").at("wall").at(2), load, 1e-4));
        BOOST_TEST(
            is_close(row.at("mesh.volume"), row.at("part.volume").to_number<double>(), 1e-3));
    }

    // By beam theory the arm has 260 MPa if it is 4 mm thick, and 166 MPa if it is 5 mm thick.
    const std::string chosen = "solve@thickness=5,size=6,load=400";
    const json::value inputs = reply.record("nodes/lightest/inputs/index.json");
    BOOST_TEST(inputs.at("inputs").at(0).at("sha256") ==
               reply.trace(chosen).at("outputs").at("vtu"));

    BOOST_TEST(read_file(output_of(reply, "lightest", "picture")).starts_with("\x89PNG"));
    BOOST_TEST(values_of(reply, "convergence").at("points") == 9);
    BOOST_TEST(contains(read_file(output_of(reply, "report", "ods")), "opendocument.spreadsheet"));

    require_verifies(reply.directory);

    env["PATH"] = (build_directory() / "bin").string() + ':' + shell("printf %s \"$PATH\"");
    BOOST_TEST(contains(follow_page(*this, "README.md"), "\nup to date: "));
    BOOST_TEST(contains(follow_page(*this, "docs/sharing.md"), "Signature Verified Successfully"));

    shell(
        "openssl genpkey -algorithm ed25519 -out private.pem\n"
        "openssl pkey -in private.pem -pubout -out public.pem");
    BOOST_TEST_REQUIRE(tenon({"export", "outputs/latest", "copy"}).status == 0);
    check_evidence_is_usable(*this, "outputs/latest", "from-run");

    shell("rm study.yaml bracket.py bracket.inp");
    check_evidence_is_usable(*this, "copy", "from-export");
}

BOOST_FIXTURE_TEST_CASE(a_cantilever_is_within_two_percent_of_beam_theory, Project) {
    write("beam.py", "import Part\n\nlength = 1.0\nresult = Part.makeBox(length, 20, 10)\n");
    write("beam.inp", cantilever_deck);
    write("flow.yaml", std::string(R"(version: tenon.workflow/1
nodes:
  part: {route: tenon.freecad/1, with: {script: beam.py, parameters: {length: 200}}}
  mesh:
    route: tenon.gmsh/1
    with:
      geometry: ${{ nodes.part.outputs.step }}
      groups: {root: {x: min}, tip: {x: max}}
      size: 8
      order: 2
      format: inp)") + solving_node);
    const json::object found = values_of(run_ok(), "solve");

    const double inertia = 20 * std::pow(10, 3) / 12;
    const double deflection = 100 * std::pow(200, 3) / (3 * 210000 * inertia);
    BOOST_TEST(is_close(found.at("displacements").at("tip").at(2), -deflection, 0.02));
    BOOST_TEST(is_close(found.at("max_displacement"), deflection, 0.02));
    BOOST_TEST(is_close(found.at("reactions").at("root").at(2), 100, 1e-4));
}

// ParaView would find another volume if any node of these cells were out of order.
BOOST_FIXTURE_TEST_CASE(paraview_reads_the_hexahedra_and_wedges_of_a_result, Project) {
    write("beam.geo", R"(SetFactory("OpenCASCADE");
Rectangle(1) = {0, 0, 0, 4, 2};
Rectangle(2) = {4, 0, 0, 3, 2};
Coherence;
Transfinite Curve{:} = 3; Transfinite Surface{:}; Recombine Surface{1};
Extrude{0, 0, 1}{Surface{:}; Layers{1}; Recombine;}
)");
    write("beam.inp", cantilever_deck);
    write("flow.yaml", std::string(R"(version: tenon.workflow/1
axes: {order: [1, 2]}
nodes:
  view:
    route: tenon.paraview/1
    with:
      data: ${{ nodes.solve.outputs.vtu }}
      values: {volume: {measure: volume}, stress: {measure: max, array: S_Mises}}
  mesh:
    route: tenon.gmsh/1
    with:
      geometry: beam.geo
      groups: {root: {x: min}, tip: {x: max}}
      order: ${{ axes.order }}
      format: inp)") + solving_node);
    const json::array rows = rows_of(run_ok());

    BOOST_TEST(rows.size() == 2);
    for (const json::value& row : rows) {
        BOOST_TEST(row.at("solve.elements") == 4 + 8);
        BOOST_TEST(is_close(row.at("view.volume"), 14, 1e-5));
        BOOST_TEST(
            is_close(row.at("view.stress"), row.at("solve.max_stress").to_number<double>(), 1e-5));
    }
}

BOOST_AUTO_TEST_SUITE_END()
