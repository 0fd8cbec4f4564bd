#include <fmt/format.h>

#include "circuit.hpp"

using namespace tenon;
using namespace tenon::test;

BOOST_AUTO_TEST_SUITE(parameters_tests)

BOOST_AUTO_TEST_CASE(a_parameter_replaces_its_definition_however_that_is_written) {
    const char* const definitions[] = {
        ".param r=1\n",
        ".PARAM R = 1 ; ohms\n",
        ".param a=1 r={a*2} b=3\n",
        ".param a=1\n* a comment between\n+ r=1\n",
        ".param r=1\r\n.param r=2\r\n",
        ".param r=agauss(1k,100,1)\n",
        ".include parts.inc\n",
        ".lib corners.lib fast\n",
    };
    for (const char* cards : definitions) {
        BOOST_TEST_INFO_SCOPE(cards);
        const Circuit circuit;
        circuit.write("parts.inc", ".param r=1\n");
        circuit.write("corners.lib",
                      ".lib slow\n.param r=1\n.endl\n.lib fast\n.param r=2\n.endl\n");
        circuit.describe_divider(cards, "parameters: {r: 3000}\n");

        BOOST_TEST(is_close(circuit.value("out"), 7.5));
    }
}

BOOST_AUTO_TEST_CASE(what_depends_on_a_parameter_follows_it) {
    const char* const dependents[] = {
        ".param k=1\n.param r={k*1000}\n",
        ".param k=1\n.if (k == 3)\nR3 out 0 6k\n.endif\n.param r=6k\n",
        ".param k=1 r=6k\n.subckt own a k=6k\nR1 a 0 {k}\n.ends\nX1 out own\n",
        ".param k=1 r=6k\n.subckt own a\n.param k=6k\nR1 a 0 {k}\n.ends\nX1 out own\n",
    };
    for (const char* cards : dependents) {
        BOOST_TEST_INFO_SCOPE(cards);
        const Circuit circuit;
        circuit.describe_divider(cards, "parameters: {K: 3}\n");

        BOOST_TEST(is_close(circuit.value("out"), 7.5));
    }
}

BOOST_FIXTURE_TEST_CASE(numbers_keep_their_digits_and_their_scale_letters, Circuit) {
    describe_divider(".param r=1\n",
                     "axes: {r: [4.7k, 2meg, 330Ohm, 1.5e3, 1234.56789012345, true]}\n"
                     "parameters: {r: '${{ axes.r }}'}\n");
    const std::vector<double> ohms = {4700, 2e6, 330, 1500, 1234.56789012345, 1};

    const json::array rows = rows_of(run_ok());
    BOOST_TEST_REQUIRE(rows.size() == ohms.size());
    for (std::size_t row = 0; row < ohms.size(); ++row) {
        const double volts = 10 * ohms[row] / (1000 + ohms[row]);
        BOOST_TEST(is_close(rows[row].at("ngspice.out"), volts, 1e-12));
    }
}

BOOST_FIXTURE_TEST_CASE(a_parameter_that_the_netlist_lacks_is_refused_before_the_run, Circuit) {
    describe_divider(".param r=1 gain=2\n", "parameters:\n  gian: 3\n");
    const Fault refusal = fault(2);

    BOOST_TEST(refusal.code == "UNKNOWN_KEY");
    BOOST_TEST(refusal.message == "the netlist has no .param 'gian' outside its subcircuits");
    BOOST_TEST(refusal.hint == "did you mean 'gain'?");
    BOOST_TEST(refusal.line == 4);
    BOOST_TEST(!exists("outputs"));
}

BOOST_AUTO_TEST_CASE(a_definition_that_ngspice_does_not_use_is_no_parameter) {
    const char* const decoys[] = {
        "* .param k=1\n",
        ".param a=1 ; k=1\n",
        ".subckt own a\n.param k=1\nR1 a 0 {k}\n.ends\n",
        ".lib corners.lib fast\n",
    };
    for (const char* cards : decoys) {
        BOOST_TEST_INFO_SCOPE(cards);
        const Circuit circuit;
        circuit.write("corners.lib", ".lib slow\n.param k=1\n.endl\n.lib fast\n.endl\n");
        circuit.describe_divider(std::string(".param r=1\n") + cards, "parameters: {k: 3}\n");

        BOOST_TEST(circuit.fault(2).code == "UNKNOWN_KEY");
    }
}

BOOST_FIXTURE_TEST_CASE(a_value_cannot_become_more_than_a_value, Circuit) {
    const std::pair<const char*, const char*> refusals[] = {
        {R"(r: "1\nR9 out 0 1")", "cannot hold a line break"},
        {"r: '1 label=2'", "cannot hold '='"},
        {"r: '{2*3}'", "cannot hold '{'"},
        {"r: '2*3'", "expected a number for .param 'r', found '2*3'"},
        {"r: 4k7", "expected a number for .param 'r', found '4k7'"},
        {"r: ''", "expected a number for .param 'r', found ''"},
        {R"(label: 'a" r')", "cannot hold '\"'"},
        {"label: '`date`'", "cannot hold '`'"},
        {"label: '$HOME'", "cannot hold '$'"},
        {"label: 'a // b'", "cannot hold '//'"},
        {"r: 1, R: 2", "the parameter 'r' is given twice"},
    };
    for (const auto& [parameters, message] : refusals) {
        BOOST_TEST_INFO_SCOPE(parameters);
        describe_divider(".param r=1\n.param label=\"none\"\n",
                         fmt::format("parameters: {{{}}}\n", parameters));
        const Fault refusal = fault(2);

        BOOST_TEST(contains(refusal.message, message));
        BOOST_TEST(refusal.line == 3);
    }
}

BOOST_FIXTURE_TEST_CASE(a_seed_fixes_random_parameters, Circuit) {
    const auto drawn_with = [&](int seed) {
        describe_divider(".param r=agauss(1k,100,1)\n", fmt::format("seed: {}\n", seed));
        return compact_json(run_ok({"--cache", "off"}).trace("ngspice").at("values"));
    };

    BOOST_TEST(drawn_with(7) == drawn_with(7));
    BOOST_TEST(drawn_with(7) != drawn_with(8));
}

BOOST_AUTO_TEST_SUITE_END()
