#include <cmath>

#include "example.hpp"

using namespace tenon;
using namespace tenon::test;
using boost::test_tools::tolerance;

BOOST_AUTO_TEST_SUITE(studies_tests)

BOOST_AUTO_TEST_CASE(the_csv_study_follows_beam_theory_and_runs_only_a_new_row) {
    const Example example("csv-study");

    // 4 F L^3 / (E b h^3), and 6 F L / (b h^2).
    BOOST_TEST(example.first.output("table", "table.csv") == R"(beam,deflection_mm,stress_mpa
shelf,2.57,90
bracket,2.29,60
arm,2.65,33.3
joist,6.51,7.1
lever,1.95,96
)");
    example.expect_up_to_date();

    example.write("beams.csv", example.read("beams.csv") + "rod,1,0.1,0.1,4e9,100\n");
    const RunReply longer = example.again();
    BOOST_TEST(longer.count("cached") == 5);
    BOOST_TEST(longer.output("table", "table.csv").ends_with("\nrod,1,0.6\n"));
}

BOOST_AUTO_TEST_CASE(the_branch_takes_one_model_for_each_speed) {
    const Example example("branch");
    BOOST_TEST(example.first.count("skipped") == 8);

    const json::value columns = example.first.trace("table").at("values");
    BOOST_TEST_REQUIRE(columns.at("friction").as_array().size() == 8U);
    for (std::size_t row = 0; row < 8; ++row) {
        const auto reynolds = columns.at("reynolds").at(row).to_number<double>();
        const auto friction = columns.at("friction").at(row).to_number<double>();

        // Haaland's formula is within 2% of Colebrook's.
        const double haaland =
            std::pow(-1.8 * std::log10(std::pow(0.001 / 3.7, 1.11) + 6.9 / reynolds), -2);
        BOOST_TEST(friction == (row < 3 ? 64 / reynolds : haaland), tolerance(0.02));
        BOOST_TEST(columns.at("regime").at(row) == (row < 3 ? "laminar" : "turbulent"));
    }
    example.expect_up_to_date();
}

BOOST_AUTO_TEST_CASE(the_lightest_design_meets_its_requirement_and_a_new_limit_reruns_no_tube) {
    const Example example("lightest-design");

    // 500 Nm at 160 MPa need a section modulus of 3125 mm^3. 50 x 2 has 3480, and 45 x 2 has 2781.
    BOOST_TEST(example.first.output("order", "order.txt") ==
               "Steel tube 50 x 2 mm, 1000 mm long, 2.37 kg\n");
    BOOST_TEST(example.first.count("failed") == 11);
    BOOST_TEST(rows_of(example.first).size() == 20U);

    // A run with failed cases is never up to date, but nothing has to run again.
    BOOST_TEST(example.again().count("succeeded") == 0);

    const RunReply stricter = example.again({"--set", "allowed=120"});
    BOOST_TEST(stricter.output("order", "order.txt").starts_with("Steel tube 50 x 3 mm"));
    BOOST_TEST(stricter.cases_with("succeeded") == "map order");
}

BOOST_AUTO_TEST_CASE(the_nested_workflow_finds_the_corners_of_each_grade_and_runs_alone) {
    const Example example("nested");
    const json::array rows = rows_of(example.first);
    BOOST_TEST(rows.size() == 12U);

    for (const json::value& row : rows) {
        const double share = number_at(row, "percent") / 100;
        const double ratio = (1 + share) / (1 - share);
        BOOST_TEST(number_at(row, "divider.lowest") == 10 / (1 + 3 * ratio), tolerance(1e-9));
        BOOST_TEST(number_at(row, "divider.highest") == 10 / (1 + 3 / ratio), tolerance(1e-9));
    }
    BOOST_TEST(example.first.output("table", "table.csv").ends_with("\n5,2.3171,2.6923\n"));
    example.expect_up_to_date();

    const RunReply alone =
        example.run_ok({"--set", "tolerance=0.05", "-o", "outputs"}, "divider/worst-case.yaml");
    BOOST_TEST(alone.count("cached") == 4);
}

BOOST_AUTO_TEST_SUITE_END()
