#include <cmath>
#include <cstdlib>

#include "tenon/support/adaptor_checks.hpp"

using namespace tenon;
using namespace tenon::test;

BOOST_AUTO_TEST_SUITE(cantera_tests)

namespace {

/// A turns into B at 100 per second, and the two differ in nothing else.
constexpr const char* decay_mechanism = R"(phases:
- name: gas
  thermo: ideal-gas
  species: [{data/species.yaml/species: all}]
  kinetics: gas
reactions:
- equation: A => B
  rate-constant: {A: 100, b: 0, Ea: 0}
)";

constexpr const char* decay_species = R"(species:
- {name: A, composition: {Ar: 1}, thermo: {model: constant-cp, cp0: 20000}}
- {name: B, composition: {Ar: 1}, thermo: {model: constant-cp, cp0: 20000, h0: 0}}
)";

constexpr const char* argon_in_chemkin = R"(ELEMENTS AR END
SPECIES AR END
THERMO
   300.000  1000.000  5000.000
AR                      AR  1               G   300.000  5000.000 1000.00      1
 2.50000000E+00 0.00000000E+00 0.00000000E+00 0.00000000E+00 0.00000000E+00    2
 0.00000000E+00 0.00000000E+00 2.50000000E+00 0.00000000E+00 0.00000000E+00    3
 0.00000000E+00 0.00000000E+00 0.00000000E+00 0.00000000E+00                   4
END
)";

const std::string hydrogen = "bundled_mechanism: h2o2.yaml\nmixture: {fuel: {H2: 1}}\n";

struct Cantera : AdaptorProject {
    Cantera() : AdaptorProject("cantera") {
        if (const char* python = std::getenv("TENON_CANTERA")) {
            env["TENON_CANTERA"] = python;
        }
        write("decay.yaml", decay_mechanism);
        write("data/species.yaml", decay_species);
    }

    json::object values(const std::string& fields) const {
        describe(fields);
        return values_of(run_ok(), "cantera");
    }
};

}  // namespace

BOOST_FIXTURE_TEST_CASE(the_example_ignites_sooner_when_hotter, Cantera) {
    const RunReply run = run_example();

    const std::string cool = "cantera@temperature=1000";
    const json::value slow = values_of(run, cool).at("ignition_delay");
    const json::value fast = values_of(run, "cantera@temperature=1200").at("ignition_delay");
    BOOST_TEST(is_close(slow, 3e-4, 0.2));
    BOOST_TEST(fast.to_number<double>() < slow.to_number<double>() / 4);

    check_second_run_executes_nothing("example.yaml");
    check_same_outputs(run, run_ok({"--cache", "off", "-j", "2"}, "example.yaml"));
    check_damage_fails(run, cool, "composition");
    check_damage_fails(run, cool, "history", [](const std::string& table) {
        return table.substr(0, table.find('\n', table.size() / 2) + 1);
    });

    write("flow.yaml", read("example.yaml"));
    check_missing_application("conda-forge");
    check_export_verifies_alone(run);
}

BOOST_FIXTURE_TEST_CASE(a_reactor_decays_exponentially_and_an_edited_include_reruns, Cantera) {
    const std::string fields = R"(mechanism: decay.yaml
mixture: {composition: {A: 1}}
multipliers: {A => B: 2}
reactor: {duration: 0.01, hold: volume}
species: [A])";

    const json::object cold = values(fields);
    BOOST_TEST(is_close(cold.at("X_A"), std::exp(-2.0), 1e-6));
    BOOST_TEST(cold.at("ignited") == false);
    BOOST_TEST(cold.at("ignition_delay").is_null());

    edit("data/species.yaml", "h0: 0", "h0: -1.0e6");
    const double rise = 1e6 * (1 - std::exp(-2.0)) / (20000 - 8314.462618);
    const json::object warm = values(fields);
    BOOST_TEST(is_close(warm.at("temperature"), 300 + rise, 1e-6));
    BOOST_TEST(is_close(warm.at("pressure"), 101325 * (300 + rise) / 300, 1e-6));
}

BOOST_FIXTURE_TEST_CASE(a_species_marks_ignition_only_by_a_true_peak, Cantera) {
    // In A => B => C at 100 and 200 per second, B peaks after ln 2 / 100 s.
    write("decay.yaml", std::string(decay_mechanism) +
                            "- {equation: B => C, rate-constant: {A: 200, b: 0, Ea: 0}}\n");
    write("data/species.yaml",
          std::string(decay_species) +
              "- {name: C, composition: {Ar: 1}, thermo: {model: constant-cp, h0: -1.0e7}}\n");

    const json::object chain = values(R"(mechanism: decay.yaml
mixture: {composition: {A: 1}}
reactor: {duration: 0.1, isothermal: true, ignition_species: B})");
    BOOST_TEST(is_close(chain.at("ignition_delay"), std::log(2.0) / 100, 0.03));
    BOOST_TEST(is_close(chain.at("temperature"), 300));

    // Water levels off, and then varies only by the integrator's noise.
    const json::object burnt = values(R"(bundled_mechanism: h2o2.yaml
mixture: {fuel: {H2: 1}, temperature: 1200}
reactor: {duration: 1, ignition_species: H2O})");
    BOOST_TEST(burnt.at("ignition_delay").is_null());
}

BOOST_FIXTURE_TEST_CASE(hydrogen_in_air_has_its_known_temperature_and_flame_speed, Cantera) {
    BOOST_TEST(is_close(values(hydrogen + "equilibrium: {}").at("temperature"), 2385, 0.005));

    const json::object flame = values(hydrogen + "flame: {slope: 0.2, curve: 0.4}");
    BOOST_TEST(is_close(flame.at("flame_speed"), 2.3, 0.1));
    BOOST_TEST(is_close(flame.at("temperature"), 2385, 0.05));
}

BOOST_FIXTURE_TEST_CASE(a_chemkin_mechanism_gives_an_ideal_gas_its_speed_of_sound, Cantera) {
    write("argon.inp", argon_in_chemkin);
    const json::object argon =
        values("mechanism: argon.inp\nmixture: {composition: {AR: 1}}\nproperties: [sound_speed]");

    BOOST_TEST(is_close(argon.at("sound_speed"), std::sqrt(5.0 / 3 * 8314.46 * 300 / 39.95), 1e-4));
}

BOOST_FIXTURE_TEST_CASE(a_script_gets_the_gas_its_parameters_and_the_users_mechanism, Cantera) {
    write("h2o2.yaml", decay_mechanism);
    write("study.py", R"(import cantera
label = "none"
values.update(label=label, heat=gas.T, species=cantera.Solution("h2o2.yaml").n_species)
)");

    BOOST_TEST(compact_json(values(R"yaml(script: study.py
mechanism: decay.yaml
mixture: {temperature: 400, composition: {A: 1}}
parameters: {label: "'); exit(3) #"})yaml")) ==
               R"json({"label":"'); exit(3) #","heat":400,"species":2})json");
}

BOOST_FIXTURE_TEST_CASE(a_field_that_would_be_ignored_is_refused, Cantera) {
    check_refused({
        {"equilibrium: {}", {}, "needs a mechanism and 'mixture'"},
        {hydrogen + "equilibrium: {}\nflame: {}", {}, "exclude each other"},
        {hydrogen + "mechanism: decay.yaml", {}, "exclude each other"},
        {hydrogen + "parameters: {phi: 1}", {}, "no effect without 'script'"},
        {hydrogen + "thermo_data: decay.yaml", {}, "without a Chemkin mechanism"},
        {"mechanism: decay.yaml\nmixture: {composition: {A: 1}, equivalence_ratio: 2}",
         {},
         "no effect without 'fuel'"},
    });
}

BOOST_FIXTURE_TEST_CASE(a_failure_is_told_in_canteras_words, Cantera) {
    const std::string argon = "\nmixture: {composition: {AR: 1}}\n";

    check_failed({
        {hydrogen + "species: [H2O3]", {}, "the mechanism has no species 'H2O3'"},
        {hydrogen + "multipliers: {H2 => He: 2}", {}, "has no reaction 'H2 => He'"},
        {"bundled_mechanism: h2o2.yaml" + argon + "flame: {}", {}, "the mixture cannot burn"},
        {"bundled_mechanism: h2o2.yaml\nmixture: {fuel: {N2: 1}}", {}, "takes up no oxygen"},
        {"bundled_mechanism: h2o2.yaml\nmixture: {fuel: {H2: 1}, temperature: 1000}\n"
         "flame: {slope: 0.3, curve: 0.5}",
         {},
         "ignites by itself"},
        {"mechanism: bad.yaml" + argon, {{"bad.yaml", "phases: [{name: gas}]"}}, "'thermo'"},
        {"mechanism: bad.inp" + argon, {{"bad.inp", "SPECIES AR END\n"}}, "as Chemkin input"},
        {"script: s.py\nparameters: {phy: 1}", {{"s.py", "phi = 1"}}, "has no parameter 'phy'"},
    });

    env["TENON_CANTERA"] =
        write_program("bare", "#!/bin/sh\nexec /usr/bin/python3 -S \"$@\"\n").string();
    check_failed({{hydrogen, {}, "point to its Python with TENON_CANTERA=PATH"}});
}

BOOST_AUTO_TEST_SUITE_END()
