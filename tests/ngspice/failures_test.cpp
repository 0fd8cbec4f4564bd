#include "circuit.hpp"

using namespace tenon;
using namespace tenon::test;

BOOST_AUTO_TEST_SUITE(failures_tests)

namespace {

const std::string resistor_cards = "V1 in 0 1\nR1 in 0 1k\n";

/// The node "open" has no path to ground.
const std::string floating_cards = resistor_cards + "C1 in open 1u\nC2 open 0 1u\n.op\n";

}  // namespace

BOOST_FIXTURE_TEST_CASE(an_error_that_exits_with_zero_fails_the_node_in_ngspices_words, Circuit) {
    const std::pair<std::string, const char*> errors[] = {
        {resistor_cards + ".tran 1u 10u\n.meas tran never WHEN v(in)=5\n", "out of interval"},
        {resistor_cards + ".control\nop\nlet x = v(absent)\n.endc\n", "absent"},
        {resistor_cards + ".control\nop\nfrobnicate\n.endc\n", "frobnicate: no such command"},
        {resistor_cards + ".control\nalter R9 2k\nop\n.endc\n", "no such device or model name r9"},
        {resistor_cards + "V2 in 0 2\n.op\n", "singular matrix"},
        {floating_cards, "singular matrix"},
        {resistor_cards + ".op\n.meas tran late MAX v(in)\n", "late"},
        {resistor_cards, "ngspice ran no analysis"},
    };
    for (const auto& [cards, words] : errors) {
        BOOST_TEST_INFO_SCOPE(cards);
        describe_circuit(cards);
        const RunReply failed = run();

        BOOST_TEST_REQUIRE(failed.status == 1, failed.out);
        BOOST_TEST(failed.fault().code == "CHECK_FAILED");
        BOOST_TEST(contains(failed.fault().message, words));

        const json::value attempts = failed.record("nodes/ngspice/attempts.json");
        BOOST_TEST(compact_json(attempts.at("attempts").at(0).at("exit_code")) == "0");
    }
}

BOOST_FIXTURE_TEST_CASE(a_netlist_that_ngspice_refuses_fails_with_the_cause, Circuit) {
    const std::pair<const char*, const char*> errors[] = {
        {"D1 in 0 absent\n", "could not find a valid modelname"},
        {"X1 in 0 absent\n", "unknown subckt"},
        {"R2 in 0 {absent}\n", "Undefined parameter [absent]"},
        {".control\nif 1\n.endc\n", "did not come to the end of its commands"},
    };
    for (const auto& [card, words] : errors) {
        describe_circuit(resistor_cards + card + ".op\n");

        BOOST_TEST(contains(fault(1).message, words));
    }
}

BOOST_FIXTURE_TEST_CASE(a_failure_is_not_cached, Circuit) {
    describe_circuit(floating_cards);
    run();
    const RunReply again = run();

    BOOST_TEST(again.count("failed") == 1);
    BOOST_TEST(again.count("cached") == 0);
}

BOOST_FIXTURE_TEST_CASE(a_message_can_be_tolerated, Circuit) {
    describe_circuit(floating_cards, "tolerate: [Singular matrix]\nvalues: {supply: v(in)}\n");

    BOOST_TEST(is_close(value("supply"), 1));
}

BOOST_FIXTURE_TEST_CASE(a_script_that_prints_the_word_error_has_not_failed, Circuit) {
    describe_divider(".param r=3k\n.control\necho Error: under one percent\n.endc\n");

    BOOST_TEST(is_close(value("out"), 7.5));
}

BOOST_FIXTURE_TEST_CASE(a_misspelt_vector_fails_with_the_near_miss, Circuit) {
    describe_circuit(resistor_cards + ".op\n", "values: {supply: v(inn)}\n");

    BOOST_TEST(
        contains(fault(1).message,
                 "no analysis gave a number for the vector 'v(inn)'; did you mean 'v(in)'?"));
}

BOOST_FIXTURE_TEST_CASE(a_misspelt_measurement_is_refused_before_the_run, Project) {
    copy_example("rc-filter");
    shell("sed -i s/values.corner/values.conrer/ study.yaml");
    const RunReply refused = run({}, "study.yaml");

    BOOST_TEST(refused.status == 2);
    BOOST_TEST(contains(refused.fault().hint, "did you mean 'corner'?"));
    BOOST_TEST(!exists("outputs"));
}

BOOST_AUTO_TEST_SUITE_END()
