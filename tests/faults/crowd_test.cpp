// Eight runs, a prune and a remove share one output root, and are killed at random.

#include <csignal>
#include <future>
#include <random>
#include <thread>

#include <fmt/format.h>

#include "exhaustive.hpp"
#include "sabotaged_project.hpp"
#include "tenon/support/checks.hpp"
#include "tenon/support/project.hpp"

using namespace tenon;
using namespace tenon::test;

namespace {

constexpr const char* crowded_study = R"(version: tenon.workflow/1
inputs: {word: 0}
axes: {n: [1, 2, 3]}
nodes:
  part:
    route: tenon.command/1
    with:
      files: {in: source.txt}
      env: {N: "${{ axes.n }}"}
      shell: echo "$N" | cat - in > out
      outputs: {out: out}
  join:
    route: tenon.command/1
    with:
      files: {parts: "${{ all(nodes.part.outputs.out) }}"}
      env: {WORD: "${{ inputs.word }}"}
      shell: echo "$WORD" | cat parts/* - > out
      outputs: {out: out}
)";

using Clock = std::chrono::steady_clock;
using Complaints = std::vector<std::string>;

class Crowd : public Project {
public:
    Crowd() {
        write("flow.yaml", crowded_study);
        write("source.txt", "x\n");
        env["TMPDIR"] = directory().string();
        run_ok();
    }

    /// Calls the program again and again, and kills one call in three. The others must succeed.
    Complaints keep_calling(unsigned seed, Clock::time_point end,
                            const std::function<std::vector<std::string>(unsigned)>& arguments,
                            std::string_view allowed_fault = "none is allowed") const {
        constexpr unsigned longest_life_ms = 400;

        std::mt19937 random(seed);
        Complaints complaints;
        while (Clock::now() < end) {
            Process process(invocation(arguments(random())));
            if (random() % 3 == 0) {
                std::this_thread::sleep_for(std::chrono::milliseconds(random() % longest_life_ms));
                ::kill(process.id(), SIGKILL);
            }

            const Finished finished = process.wait();
            const bool is_allowed = finished.err.find(allowed_fault) != std::string::npos;
            if (finished.status != 0 && finished.status != 128 + SIGKILL && !is_allowed) {
                complaints.push_back(finished.err);
            }
        }
        return complaints;
    }

    void check_right(const Path& run) const {
        require_verifies(run);

        const json::value word = parse_json(read(run / "manifest.json")).at("inputs").at("word");
        BOOST_TEST(read(run / "nodes/join/outputs/out") ==
                   fmt::format("1\nx\n2\nx\n3\nx\n{}\n", compact_json(word)));
    }
};

}  // namespace

BOOST_AUTO_TEST_SUITE(crowd_tests)

BOOST_FIXTURE_TEST_CASE(whatever_survives_is_right_and_nobody_else_is_disturbed, Crowd) {
    using Words = std::vector<std::string>;
    const auto end = Clock::now() + std::chrono::seconds(is_exhaustive("crowd") ? 60 : 3);

    const auto a_run = [](unsigned random) -> Words {
        return {"run", "flow.yaml", "--set", fmt::format("word={}", random % 20)};
    };
    const auto a_prune = [](unsigned random) -> Words {
        return {"cache", "prune", "--max-size", std::to_string(random % 20000)};
    };
    const auto a_removal = [this](unsigned random) -> Words {
        const std::vector<Path> runs = finished_runs(*this);
        return runs.size() > 3 ? Words{"remove", runs[random % runs.size()].string()}
                               : Words{"runs"};
    };

    std::vector<std::future<Complaints>> callers;
    callers.reserve(10);
    for (unsigned seed = 0; seed < 8; ++seed) {
        callers.push_back(std::async([&, seed] { return keep_calling(seed, end, a_run); }));
    }
    callers.push_back(std::async([&] { return keep_calling(8, end, a_prune); }));
    callers.push_back(std::async([&] { return keep_calling(9, end, a_removal, "RUN_LIVE"); }));

    for (std::future<Complaints>& caller : callers) {
        for (const std::string& complaint : caller.get()) {
            BOOST_ERROR(complaint);
        }
    }

    for (const Path& run : finished_runs(*this)) {
        check_right(run);
    }
    BOOST_TEST(tenon({"cache", "verify"}).status == 0);
    BOOST_TEST(tenon({"store", "inspect", "outputs"}).status == 0);
    check_right(run_ok({"--set", "word=20"}).directory);
}

BOOST_AUTO_TEST_SUITE_END()
