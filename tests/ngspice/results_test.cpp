#include <cmath>
#include <numbers>

#include <fmt/format.h>

#include "circuit.hpp"
#include "tenon/sdk/table.hpp"

using namespace tenon;
using namespace tenon::test;

BOOST_AUTO_TEST_SUITE(results_tests)

namespace {

/// A low-pass filter with a time constant of 1 ms, into which 1 V steps.
const std::string filter_cards = "V1 in 0 DC 2 AC 1 PULSE(0 1 0 1n)\nR1 in out 1k\nC1 out 0 1u\n";

Table vectors_of(const RunReply& run) {
    return read_table("vectors.csv", run.output("ngspice", "vectors.csv"));
}

}  // namespace

BOOST_FIXTURE_TEST_CASE(each_analysis_gives_its_measurements, Circuit) {
    describe_circuit(filter_cards +
                         ".op\n.ac dec 200 1 10k\n.tran 1u 5m\n"
                         ".meas ac Corner WHEN vdb(out)=-3.0103\n"
                         ".meas tran rise TRIG v(out) VAL=0.1 RISE=1 TARG v(out) VAL=0.9 RISE=1\n",
                     "values: {bias: op.v(out), last: tran.v(out)}\n");
    const json::object found = values();

    BOOST_TEST(found.size() == 4);
    BOOST_TEST(is_close(found.at("corner"), 1000 / (2 * std::numbers::pi), 1e-4));
    BOOST_TEST(is_close(found.at("rise"), 1e-3 * std::log(9), 1e-4));
    BOOST_TEST(is_close(found.at("bias"), 2));
    BOOST_TEST(is_close(found.at("last"), 1 - std::exp(-5), 1e-4));
}

BOOST_FIXTURE_TEST_CASE(a_measurement_has_all_its_digits, Circuit) {
    describe_circuit(
        "V1 in 0 0\nR1 in out 2k\nR2 out 0 1k\n.dc V1 0 2 1\n"
        ".meas dc third FIND v(out) AT=1\n");

    BOOST_TEST(is_close(value("third"), 1.0 / 3, 1e-14));
}

BOOST_FIXTURE_TEST_CASE(the_analysis_runs_once_whatever_the_script_does, Circuit) {
    const char* const scripts[] = {
        ".control\nset noaskquit\n.endc",
        ".control\nrun ; a comment\n.endc",
        ".control\nop\n.endc",
        ".control\nrun\nplot v(out)\nquit ; a comment\nop\n.endc",
        ".control\nif $?batchmode\nelse\nrun\nend\n.endc",
        "*#run\n*#quit",
    };
    for (const char* settings : {"", "set ngbehavior=psa\n"}) {
        write(".spiceinit", settings);

        for (const char* script : scripts) {
            BOOST_TEST_INFO_SCOPE(settings << script);
            describe_divider(fmt::format(".param r=3k\n{}\n", script));

            BOOST_TEST(is_close(value("out"), 7.5));
        }
    }
}

BOOST_FIXTURE_TEST_CASE(a_measurement_in_a_loop_is_a_list, Circuit) {
    describe_circuit(
        "V1 in 0 0\nR1 in out 1k\nR2 out 0 1k\n"
        ".control\nforeach ohms 1k 3k\nalter R2 $ohms\ndc V1 0 10 5\n"
        "meas dc peak MAX v(out)\nend\n.endc\n");

    BOOST_TEST(compact_json(value("peak")) == "[5,7.5]");
}

BOOST_FIXTURE_TEST_CASE(complex_vectors_have_the_form_asked_for, Circuit) {
    struct Form {
        const char* name;
        std::pair<const char*, double> columns[2];
    };

    // At the corner, the gain is 1 / (1 + i).
    const Form forms[] = {
        {"cartesian", {{"real(v(out))", 0.5}, {"imag(v(out))", -0.5}}},
        {"polar", {{"mag(v(out))", std::sqrt(0.5)}, {"phase(v(out))", -45}}},
        {"db", {{"db(v(out))", 10 * std::log10(0.5)}, {"phase(v(out))", -45}}},
    };
    const double corner = 1000 / (2 * std::numbers::pi);

    for (const Form& form : forms) {
        describe_circuit(filter_cards + fmt::format(".ac lin 1 {0} {0}\n", corner),
                         fmt::format("complex: {}\n", form.name));
        const Table table = vectors_of(run_ok());

        BOOST_TEST_REQUIRE(table.rows.size() == 1);
        BOOST_TEST(is_close(table.rows[0].at("frequency"), corner));
        for (const auto& [column, expected] : form.columns) {
            BOOST_TEST(is_close(table.rows[0].at(column), expected));
        }
    }
}

BOOST_FIXTURE_TEST_CASE(a_transient_follows_the_exponential, Circuit) {
    describe_circuit(filter_cards + ".tran 1u 2m\n");
    const Table table = vectors_of(run_ok());

    double worst = 0;
    for (const json::value& row : table.rows) {
        const double exact = 1 - std::exp(-row.at("time").to_number<double>() / 1e-3);
        worst = std::max(worst, std::abs(row.at("v(out)").to_number<double>() - exact));
    }
    BOOST_TEST(table.rows.size() >= 2000);
    BOOST_TEST(worst < 1e-5);
}

BOOST_FIXTURE_TEST_CASE(a_file_that_the_script_writes_is_an_output, Circuit) {
    describe_divider(".param r=3k\n.control\nop\necho $&v(out) > note.txt\n.endc\n",
                     "outputs: {note: note.txt}\n");

    BOOST_TEST(run_ok().output("ngspice", "note.txt") == "7.5\n");
}

BOOST_AUTO_TEST_SUITE_END()
