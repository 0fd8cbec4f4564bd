#include <map>

#include "circuit.hpp"

using namespace tenon;
using namespace tenon::test;

BOOST_AUTO_TEST_SUITE(includes_tests)

namespace {

/// A way to reach `file`, which defines r. `between` are the files on the way.
struct Reference {
    std::string card;
    std::string file;
    std::map<std::string, std::string> between;
};

}  // namespace

BOOST_AUTO_TEST_CASE(an_included_file_is_found_keyed_and_retained) {
    const Reference references[] = {
        {".include r.inc", "model/r.inc"},
        {".INC \"My Parts/-é r$1.inc\"", "model/My Parts/-é r$1.inc"},
        {".include ../shared/r.inc", "shared/r.inc"},
        {".include parts/all.inc", "model/parts/r.inc", {{"model/parts/all.inc", ".inc r.inc\n"}}},
        {".lib corners.lib Fast",
         "model/r.inc",
         {{"model/corners.lib", ".lib slow\n.param r=1\n.endl\n.lib fast\n.inc r.inc\n.endl\n"}}},
    };
    for (const Reference& reference : references) {
        BOOST_TEST_INFO_SCOPE(reference.card);
        const Circuit circuit;
        circuit.write("model/-my é.cir", "Title\n" + reference.card + "\n" + divider_cards);
        circuit.describe(std::string("netlist: model/-my é.cir\n") + divider_values);
        for (const auto& [name, text] : reference.between) {
            circuit.write(name, text);
        }

        circuit.write(reference.file, ".param r=1k\n");
        BOOST_TEST(is_close(circuit.value("out"), 5));

        circuit.write(reference.file, ".param r=3k\n");
        BOOST_TEST(is_close(circuit.value("out"), 7.5));

        circuit.shell("rm -rf model shared");
        circuit.require_verifies("outputs/latest");
    }
}

BOOST_FIXTURE_TEST_CASE(an_absolute_include_is_retained_too, Circuit) {
    const Scratch library;
    describe_divider(".include " + library.write("r.inc", ".param r=3k\n").string() + "\n");
    BOOST_TEST(is_close(value("out"), 7.5));

    library.write("r.inc", ".param r=1k\n");
    require_verifies("outputs/latest");
    BOOST_TEST(is_close(value("out"), 5));
}

BOOST_FIXTURE_TEST_CASE(a_file_that_appears_earlier_in_the_search_takes_over, Circuit) {
    write("parts/all.inc", ".include r.inc\n");
    write("parts/r.inc", ".param r=1k\n");
    describe_divider(".include parts/all.inc\n");
    BOOST_TEST(is_close(value("out"), 5));

    write("r.inc", ".param r=3k\n");
    BOOST_TEST(is_close(value("out"), 7.5));
}

BOOST_FIXTURE_TEST_CASE(a_file_that_a_model_reads_is_found, Circuit) {
    describe_circuit(
        "A1 %vd([in 0]) wave\nR1 in 0 1k\n.tran 0.1 1\n"
        ".model wave filesource (file=\"Wave.txt\" amploffset=[0] amplscale=[1])\n",
        "values: {level: v(in)}\n");

    write("Wave.txt", "0 2\n5 2\n");
    BOOST_TEST(is_close(value("level"), 2));

    write("Wave.txt", "0 3\n5 3\n");
    BOOST_TEST(is_close(value("level"), 3));
}

BOOST_FIXTURE_TEST_CASE(a_script_may_source_a_netlist_from_its_own_folder, Circuit) {
    write("divider.cir", std::string("Title\n.param r=3k\n") + divider_cards + ".end\n");
    describe_circuit(".control\nsource $inputdir/divider.cir\nrun\n.endc\n", divider_values);

    BOOST_TEST(is_close(value("out"), 7.5));
}

BOOST_FIXTURE_TEST_CASE(the_settings_beside_the_netlist_apply, Circuit) {
    describe_circuit("V1 in 0 10\nR1 in out 1k\nR2 out 0 1k5\n.op\n", divider_values);
    BOOST_TEST(is_close(value("out"), 5));

    // As in LTspice, 1k5 is now 1500.
    write(".spiceinit", "set ngbehavior=lta\n");
    BOOST_TEST(is_close(value("out"), 6));
}

BOOST_FIXTURE_TEST_CASE(another_nodes_output_can_be_included, Circuit) {
    describe_divider(".include fitted.inc\n");
    write("fitted.inc", ".param r=1 scale=1\n");
    write("flow.yaml", R"(
version: tenon.workflow/1
nodes:
  fit:
    route: tenon.command/1
    with:
      shell: echo '.param scale=1 r={scale*1k}' > model.txt
      outputs: {model: model.txt}
  divide:
    route: tenon.ngspice/1
    with:
      netlist: circuit.cir
      files: {fitted.inc: "${{ nodes.fit.outputs.model }}"}
      parameters: {scale: 3}
      values: {out: v(out)}
)");
    const RunReply reply = run_ok();

    BOOST_TEST(is_close(reply.trace("divide").at("values").at("out"), 7.5));
    require_verifies(reply.directory);
}

BOOST_FIXTURE_TEST_CASE(editing_an_include_reruns_only_the_nodes_that_use_it, Circuit) {
    describe_divider(".include r.inc\n");
    write("r.inc", ".param r=1k\n");
    write("other.cir", std::string("Title\n.param r=1k\n") + divider_cards);
    write("flow.yaml", R"(
version: tenon.workflow/1
nodes:
  including: {route: tenon.ngspice/1, with: {netlist: circuit.cir}}
  other: {route: tenon.ngspice/1, with: {netlist: other.cir}}
)");
    run_ok();

    write("r.inc", ".param r=2k\n");
    const RunReply edited = run_ok();
    BOOST_TEST(edited.cases_with("succeeded") == "including");
    BOOST_TEST(edited.cases_with("cached") == "other");
}

BOOST_FIXTURE_TEST_CASE(a_bad_reference_is_placed_in_the_file_that_holds_it, Circuit) {
    const std::pair<const char*, const char*> refusals[] = {
        {".include absent.inc", "cannot find the file 'absent.inc'"},
        {".include parts.inc", "'parts.inc' leads back to this line"},
        {".lib corners.lib fsat", "the library 'corners.lib' has no section 'fsat'"},
    };
    write("corners.lib", ".lib fast\n.param r=1\n.endl\n");
    describe_divider(".include parts.inc\n");

    for (const auto& [card, message] : refusals) {
        write("parts.inc", std::string("* Parts\n") + card + "\n");
        const Fault refusal = fault(2);

        BOOST_TEST(refusal.message == message);
        BOOST_TEST(Path(refusal.file).filename() == "parts.inc");
        BOOST_TEST(refusal.line == 2);
    }
    BOOST_TEST(!exists("outputs"));
}

BOOST_AUTO_TEST_SUITE_END()
