#include <algorithm>

#include <boost/algorithm/string/case_conv.hpp>

#include "command_project.hpp"

using namespace tenon;
using namespace tenon::test;

BOOST_AUTO_TEST_SUITE(doctor_tests)

namespace {

/// Every application but ngspice is missing, so that none of this machine's is started.
struct Clinic : CommandProject {
    Clinic() {
        const json::value listed = tenon({"routes", "--json"}).json();
        for (const json::value& route : listed.at("routes").as_array()) {
            const std::string provider(route.at("provider").as_string());
            env["TENON_" + boost::to_upper_copy(provider)] = path("absent").string();
        }
        env["TENON_NGSPICE"] = path("spice").string();
    }

    Finished examine() const {
        std::vector<std::string> arguments = doctor;
        arguments.emplace_back("--json");
        return tenon(arguments);
    }

    json::object entry_of(std::string_view name) const {
        const Finished finished = examine();
        BOOST_TEST_REQUIRE(finished.status == 0, finished.out << finished.err);

        const json::array routes = finished.json().at("routes").as_array();
        const auto* const entry = std::ranges::find_if(routes, [&](const json::value& route) {
            return route.at("route").as_string() == name;
        });
        BOOST_TEST_REQUIRE((entry != routes.end()));
        return entry->as_object();
    }

    json::object ngspice() const {
        return entry_of("tenon.ngspice/1").at("application").as_object();
    }

    std::vector<std::string> doctor = {"doctor"};
};

}  // namespace

BOOST_FIXTURE_TEST_CASE(a_missing_application_comes_with_the_way_to_get_it, Clinic) {
    BOOST_TEST(ngspice().at("status") == "missing");
    BOOST_TEST(!entry_of("tenon.command/1").contains("application"));
    BOOST_TEST(contains(text(doctor),
                        "spice' is not an executable file\n  install the package ngspice, or point "
                        "to a copy with TENON_NGSPICE=PATH or --application ngspice=PATH\n"));
}

BOOST_FIXTURE_TEST_CASE(an_application_is_asked_for_its_version_each_time, Clinic) {
    write("banner", "** ngspice-77 : a simulator\n");
    write_program("spice", fmt::format("#!/bin/sh\ncat '{}'\n", path("banner").string()));

    const json::object found = ngspice();
    BOOST_TEST(found.at("status") == "found");
    BOOST_TEST(found.at("version") == "77");
    BOOST_TEST(found.at("program").as_string() == path("spice").string());
    BOOST_TEST(contains(text(doctor), " 77 "));

    write("banner", "error while loading shared libraries\n");
    const json::object silent = ngspice();
    BOOST_TEST(silent.at("status") == "silent");
    BOOST_TEST(contains(silent.at("problem").as_string(), "spice tells no version"));
}

BOOST_FIXTURE_TEST_CASE(an_unusable_plugin_is_named_and_exits_with_one, Clinic) {
    write("plugins/junk.so", "not a library");
    doctor.insert(doctor.end(), {"--plugin-path", "plugins"});

    const Finished finished = examine();
    BOOST_TEST(finished.status == 1);
    BOOST_TEST(contains(compact_json(finished.json().at("faults")), "junk.so"));
    BOOST_TEST(contains(finished.out, "tenon.command/1"));
    BOOST_TEST(contains(tenon(doctor).err, "junk.so"));
}

BOOST_FIXTURE_TEST_CASE(it_says_whether_reads_can_be_observed, Clinic) {
    BOOST_TEST(examine().json().at("observes_reads") == true);
    BOOST_TEST(contains(text(doctor), "Reads can be observed."));

    Invocation refused = invocation({"doctor"});
    refused.argv.insert(refused.argv.begin(),
                        {(build_directory() / "tests/bin/test_probe").string(), "refuse"});
    const Finished finished = run_program(refused);
    BOOST_TEST(finished.status == 0, finished.err);
    BOOST_TEST(contains(finished.out, "Reads cannot be observed: "));
}

BOOST_AUTO_TEST_SUITE_END()
