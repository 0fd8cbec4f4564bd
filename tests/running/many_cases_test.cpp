#include <fmt/format.h>

#include "flow.hpp"
#include "tenon/support/sanitizers.hpp"

using namespace tenon;
using namespace tenon::test;

BOOST_FIXTURE_TEST_SUITE(many_cases_tests, Flow)

// Each case uses a gather of all the others, where quadratic work would not end within the limits.
BOOST_AUTO_TEST_CASE(a_hundred_thousand_cases_are_planned_in_bounded_memory) {
    define({{"a", "echo $N > out", R"(env: {N: "${{ axes.n }}"}, values: out)"},
            {"b", "echo $N > out",
             R"(env: {N: "${{ nodes.a.values.v / max(all(nodes.a.values.v)) }}"})"}},
           "axes: {n: {from: 1, to: 50000, step: 1}}");

    const std::string planned = shell(fmt::format("{}; '{}' plan -j 2 flow.yaml", memory_limit(400),
                                                  program_under_test().string()));

    BOOST_TEST(contains(planned, "a: 50000 to run"));
    BOOST_TEST(contains(planned, "100000 cases"));
}

BOOST_AUTO_TEST_SUITE_END()
