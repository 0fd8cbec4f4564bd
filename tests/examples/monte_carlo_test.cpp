#include <cmath>
#include <numbers>

#include "example.hpp"

using namespace tenon;
using namespace tenon::test;

namespace {

double corner_of(double resistance, double capacitance) {
    return 1 / (2 * std::numbers::pi * resistance * capacitance);
}

/// The share of filters below a frequency, with RC taken as normal.
double share_below(double frequency) {
    const double spread = std::hypot(0.01, 0.03);
    const double deviations = (corner_of(1000, 100e-9) / frequency - 1) / spread;
    return std::erfc(deviations / std::numbers::sqrt2) / 2;
}

double summary_value(const RunReply& run, std::string_view name) {
    return run.trace("summary").at("values").at(name).at(0).to_number<double>();
}

}  // namespace

BOOST_AUTO_TEST_SUITE(monte_carlo_tests)

BOOST_AUTO_TEST_CASE(the_samples_and_the_yield_agree_with_theory) {
    const Example example("monte-carlo");
    const json::array rows = rows_of(example.first);
    BOOST_TEST_REQUIRE(rows.size() == 500U);

    int passed = 0;
    for (const json::value& row : rows) {
        const double corner = number_at(row, "filter.corner");
        const double expected = corner_of(number_at(row, "part.r"), number_at(row, "part.c"));
        BOOST_TEST(corner == expected, boost::test_tools::tolerance(1e-3));
        passed += corner >= 1500 && corner <= 1700 ? 1 : 0;
    }

    const double yield = summary_value(example.first, "yield");
    BOOST_TEST(yield == passed / 500.0);
    BOOST_TEST(std::abs(yield - (share_below(1700) - share_below(1500))) < 0.015);
    BOOST_TEST(
        summary_value(example.first, "stdev") == corner_of(1000, 100e-9) * std::hypot(0.01, 0.03),
        boost::test_tools::tolerance(0.03));
    BOOST_TEST(example.first.trace("histogram").at_pointer("/values/points") == 500);
    example.expect_up_to_date();

    const RunReply more = example.again({"--set", "samples=503", "--set", "lowest=1550"});
    BOOST_TEST(more.count("cached") == 500);
    BOOST_TEST(more.count("succeeded") == 3 + 2);
    BOOST_TEST(summary_value(more, "yield") < yield);
}

BOOST_AUTO_TEST_SUITE_END()
