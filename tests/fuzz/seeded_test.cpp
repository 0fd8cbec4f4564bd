#include <random>

#include <boost/test/unit_test.hpp>

#include "../plugins_readers/hostile_files.hpp"
#include "target.hpp"
#include "tenon/sdk/json.hpp"

using namespace tenon;

BOOST_AUTO_TEST_SUITE(seeded_tests)

namespace {

bool needs_application(const std::string& name) {
    const std::vector<std::string> without = {"aseprite.outputs", "command.outputs", "plot.outputs",
                                              "premiere.outputs", "table.outputs"};
    return name.ends_with(".outputs") && std::ranges::count(without, name) == 0;
}

}  // namespace

BOOST_AUTO_TEST_CASE(each_reader_accepts_a_seed_and_survives_mutations) {
    constexpr int rounds = 40;
    constexpr std::string_view alphabet = "0123456789-.,:[]{}\"\n\xFF";

    for (const std::string& name : fuzz::target_names()) {
        if (needs_application(name)) {
            continue;
        }

        BOOST_TEST_INFO_SCOPE(name);
        const fuzz::Target target = fuzz::make_target(name);
        const auto accepts = [&](const std::string& seed) { return fuzz::try_input(target, seed); };
        BOOST_TEST(std::ranges::any_of(target.seeds, accepts));

        std::mt19937 random(1);
        for (int round = 0; round < rounds; ++round) {
            const std::string& seed = target.seeds[random() % target.seeds.size()];
            const std::string input = test::mutated(seed, alphabet, random);
            try {
                fuzz::try_input(target, input);
            } catch (const std::exception& finding) {
                BOOST_ERROR(finding.what() << ", for " << compact_json(json::value(input)));
            }
        }
    }
}

BOOST_AUTO_TEST_SUITE_END()
