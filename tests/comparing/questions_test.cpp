#include "comparing_project.hpp"

using namespace tenon;
using namespace tenon::test;

BOOST_AUTO_TEST_SUITE(questions_tests)

// The table of questions in docs/records.md, row by row.
BOOST_FIXTURE_TEST_CASE(each_question_about_a_run_has_a_command, ComparingProject) {
    write("in.txt", "abc");
    write_workflow(R"(nodes:
  copy: {route: command, with: {files: {i: in.txt}, argv: [cp, i, o], outputs: {o: o}}}
  broken:
    route: command
    retries: 1
    inherit_env: [MODE]
    with: {files: {given: "${{ nodes.copy.outputs.o }}"}, shell: exit 3}
)");
    env["MODE"] = "fine";
    const std::string origin(run().record("manifest.json").at("run_id").as_string());
    run();
    shell("$TENON promote outputs/latest copy o shared.txt");

    const std::string latest = "outputs/latest";
    const std::string digest = "ba7816bf8f01";
    const std::vector<std::pair<std::vector<std::string>, std::string>> answers = {
        {{"show", latest}, "(1 cached, 1 failed; "},
        {{"show", latest, "broken"}, "\n 2 failed "},
        {{"show", latest, "broken"}, "variables\n MODE keyed fine\n"},
        {{"show", latest, "broken"}, "given 3 B " + digest + " o of copy inputs/copy/o\n"},
        {{"show", latest, "--outputs"}, "\ncopy o 3 B " + digest + " nodes/copy/outputs/o\n"},
        {{"show", latest, "broken", "--outputs"}, ": 0 outputs, 0 B\n"},
        {{"why", latest, "copy"}, "copy: cached\n"},
        {{"show", latest, "copy"}, ", made by run " + origin},
        {{"show", latest}, "promoted\n copy o shared.txt "},
        {{"replay", latest, "--dry-run"}, "can be replayed: "},
    };
    for (const auto& [command, answer] : answers) {
        BOOST_TEST(contains(shown(command), answer));
    }

    write("in.txt", "abd");
    run();
    BOOST_TEST(contains(shown({"why", latest, "copy"}), "the input i changed (in.txt)"));
}

BOOST_AUTO_TEST_SUITE_END()
