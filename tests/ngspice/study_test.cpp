#include <cmath>
#include <numbers>

#include <fmt/format.h>

#include "circuit.hpp"

using namespace tenon;
using namespace tenon::test;

BOOST_AUTO_TEST_SUITE(study_tests)

namespace {

struct FilterStudy : AdaptorProject {
    FilterStudy() : AdaptorProject("ngspice") { copy_example("rc-filter"); }

    RunReply study(std::vector<std::string> options = {}) const {
        return run_ok(std::move(options), "study.yaml");
    }

    /// Another program that reports the same version.
    std::string wrap_ngspice(const std::string& lines) const {
        return write_program("wrapper", "#!/bin/sh\n" + lines + "\nexec ngspice \"$@\"\n").string();
    }
};

/// `scale` is how much larger than the axes say the product RC is.
void check_corners(const RunReply& run, std::size_t count, double scale = 1) {
    const json::array rows = rows_of(run);
    BOOST_TEST(rows.size() == count);

    for (const json::value& row : rows) {
        const double time_constant = scale * row.at("resistance").to_number<double>() *
                                     row.at("capacitance").to_number<double>();
        const double corner = 1 / (2 * std::numbers::pi * time_constant);
        BOOST_TEST(is_close(row.at("filter.corner"), corner, 0.005));
    }
}

}  // namespace

BOOST_FIXTURE_TEST_CASE(each_corner_is_within_half_a_percent_of_the_closed_form, FilterStudy) {
    const RunReply first = study();

    BOOST_TEST(first.count("succeeded") == 12);
    check_corners(first, 12);
    require_verifies(first.directory);
}

BOOST_FIXTURE_TEST_CASE(a_second_run_executes_nothing, FilterStudy) {
    const RunReply first = study();
    const RunReply second = study();

    BOOST_TEST(second.up_to_date());
    BOOST_TEST(second.count("succeeded") == 0);
    BOOST_TEST(second.count("cached") == 12);
    BOOST_TEST(second.directory == first.directory);
}

BOOST_FIXTURE_TEST_CASE(adding_a_value_runs_only_the_new_cases, FilterStudy) {
    study();
    edit("study.yaml", "2200, ", "2200, 3300, ");
    const RunReply wider = study();

    BOOST_TEST(wider.count("succeeded") == 3);
    BOOST_TEST(wider.count("cached") == 12);
    check_corners(wider, 15);
    require_verifies(wider.directory);
}

BOOST_FIXTURE_TEST_CASE(editing_the_netlist_or_its_include_reruns_the_cases, FilterStudy) {
    study();

    edit("filter.cir", "resistance={r}", "resistance={2*r}");
    edit("study.yaml", "> 100", "> 10");
    const RunReply doubled = study();
    BOOST_TEST(doubled.count("succeeded") == 12);
    check_corners(doubled, 12, 2);

    edit("lowpass.inc", "{capacitance}", "{3*capacitance}");
    const RunReply tripled = study();
    BOOST_TEST(tripled.count("succeeded") == 12);
    check_corners(tripled, 12, 6);
}

BOOST_FIXTURE_TEST_CASE(another_program_of_the_same_version_reruns_the_cases, FilterStudy) {
    study();

    env["TENON_NGSPICE"] = wrap_ngspice("# One build");
    BOOST_TEST(study().count("succeeded") == 12);
    BOOST_TEST(study().count("succeeded") == 0);

    env.erase("TENON_NGSPICE");
    const std::string rebuilt = wrap_ngspice("# Another build");
    BOOST_TEST(study({"--application", "ngspice=" + rebuilt}).count("succeeded") == 12);

    BOOST_TEST(study().count("succeeded") == 0);
}

BOOST_FIXTURE_TEST_CASE(a_missing_program_is_named_with_its_package, FilterStudy) {
    env["TENON_NGSPICE"] = path("absent").string();
    const RunReply refused = run({}, "study.yaml");

    BOOST_TEST(refused.status != 0);
    BOOST_TEST(refused.fault().code == "APPLICATION_MISSING");
    BOOST_TEST(refused.fault().hint ==
               "install the package ngspice, or point to a copy with TENON_NGSPICE=PATH or "
               "--application ngspice=PATH");
}

BOOST_FIXTURE_TEST_CASE(two_cases_at_once_give_the_bytes_of_one_at_a_time, FilterStudy) {
    const RunReply in_turn = study({"-j", "1", "--cache", "off"});

    // No simulation starts until a second one is ready to.
    write("started/.keep", "");
    env["TENON_NGSPICE"] = wrap_ngspice(fmt::format(R"sh(
        if [ "$1" = --batch ]; then
            touch '{0}'/$$
            timeout 60 sh -c 'until [ $(ls "$0" | wc -l) -ge 2 ]; do sleep 0.01; done' '{0}' || exit
        fi)sh",
                                                    path("started").string()));
    const RunReply at_once = study({"-j", "2", "--cache", "off"});

    check_corners(at_once, 12);
    check_same_outputs(in_turn, at_once);
}

BOOST_FIXTURE_TEST_CASE(an_export_verifies_without_sources_or_program, FilterStudy) {
    check_export_verifies_alone(study());
}

BOOST_FIXTURE_TEST_CASE(the_declared_example_runs_and_a_cut_table_fails_its_check, Circuit) {
    const RunReply example = run_example();
    const std::string first_case = "ngspice@resistance=1000";

    // From 10% to 90% of a step takes RC ln 9.
    BOOST_TEST(is_close(values_of(example, first_case).at("rise_time"), 1e-4 * std::log(9), 1e-3));
    check_damage_fails(example, first_case, "vectors");
}

BOOST_AUTO_TEST_SUITE_END()
