#include <algorithm>
#include <csignal>

#include "comparing_project.hpp"

using namespace tenon;
using namespace tenon::test;

BOOST_AUTO_TEST_SUITE(diff_tests)

namespace {

struct Squares : ComparingProject {
    Squares() {
        write("data/note.txt", "first\n");
        write_workflow(R"(inputs: {scale: 1, limit: 9, sides: [1, 2, 3]}
axes: {side: "${{ inputs.sides }}"}
nodes:
  square:
    route: command
    with:
      files: {data: data}
      env: {SIDE: "${{ axes.side }}", SCALE: "${{ inputs.scale }}", LIMIT: "${{ inputs.limit }}"}
      shell: |
        if [ "$SIDE" = "$LIMIT" ]; then exit 4; fi
        echo "{\"area\": $((SIDE * SIDE + SCALE - 1)), \"at\": {\"x\": [0, $((SCALE - 1))]}}" > v.json
        (echo "side $SIDE"; cat data/note.txt) > label.txt
      outputs: {label: label.txt}
      values: v.json
)");
        first = run_ok().directory.string();
    }

    Reply diff() const { return ask({"diff", first, "outputs/latest"}); }

    std::string diff_text() const { return shown({"diff", first, "outputs/latest"}); }

    std::string first;
};

}  // namespace

BOOST_FIXTURE_TEST_CASE(a_rerun_a_cached_run_and_an_export_do_not_differ, Squares) {
    run_ok({"--cache", "off"});
    BOOST_TEST(diff().at("/identical") == "true");
    BOOST_TEST(diff().at("/options") == R"([{"name":"cache","before":"readwrite","after":"off"}])");

    shell("echo '# a comment' >> flow.yaml");
    BOOST_TEST(run_ok().count("cached") == 3);
    BOOST_TEST(diff().at("/changed") == "[]");
    BOOST_TEST(diff().at("/document/0/name") == "\"(comments or layout)\"");
    BOOST_TEST(diff_text().ends_with("\nthe same results: 3 cases\n"));

    shell("$TENON export " + first + " copy; rm -r data flow.yaml");
    BOOST_TEST(shown({"diff", first, "copy"}).ends_with("\nno differences: 3 cases\n"));
}

BOOST_FIXTURE_TEST_CASE(values_have_their_relative_change, Squares) {
    run_ok({"--set", "scale=2"});
    const Reply reply = diff();

    BOOST_TEST(reply.status == 0);
    BOOST_TEST(reply.at("/same_results") == "false");
    BOOST_TEST(reply.at("/inputs") == R"([{"name":"scale","before":1,"after":2,"relative":1.0}])");
    BOOST_TEST(reply.at("/changed/1/parameters/0/name") == "\"env.SCALE\"");
    BOOST_TEST(reply.at("/changed/1/values") ==
               R"([{"name":"area","before":4,"after":5,"relative":0.25},)"
               R"({"name":"at.x[1]","before":0,"after":1}])");
    BOOST_TEST(reply.at("/changed/1/outputs/0/name") == "\"values.json\"");
    BOOST_TEST(contains(diff_text(), "values\n square@side=1 and 2 more area 1 -> 2 (+100%)\n"));

    const Reply tolerant = ask({"diff", first, "outputs/latest", "--tolerance", "0.15"});
    BOOST_TEST(tolerant.at("/changed/1/values/0/name") == "\"area\"");
    BOOST_TEST(tolerant.at("/changed/2/values/0/name") == "\"at.x[1]\"");

    for (const char* bad : {"-1", "1", "5%", "nan"}) {
        BOOST_TEST(tenon({"diff", first, first, std::string("--tolerance=") + bad}).status == 2);
    }
}

BOOST_FIXTURE_TEST_CASE(an_edit_is_followed_from_the_source_to_the_output, Squares) {
    write("data/note.txt", "second \x1B[2J\n");
    shell("sed -i 's/exit 4/exit 5/' flow.yaml");
    run_ok();

    const std::string text = diff_text();
    BOOST_TEST(contains(text, "document\n nodes.square.with.shell line 1: "));
    BOOST_TEST(contains(text, "exit 4; fi\" -> "));
    BOOST_TEST(contains(text, "sources\n data "));
    BOOST_TEST(contains(text, "files given\n square@side=1 and 2 more data note.txt changed\n"));
    BOOST_TEST(contains(text, R"(label 13 B -> 19 B, line 2: "first" -> "second \u001b[2J")"));

    const json::value output = diff().json().at_pointer("/changed/0/outputs/0");
    BOOST_TEST(read(output.at_pointer("/before/path").as_string().c_str()) == "side 1\nfirst\n");
}

BOOST_FIXTURE_TEST_CASE(cases_are_matched_by_their_values, Squares) {
    run({"--set", "sides=[4, 3, 2]", "--set", "limit=3"});
    const Reply reply = diff();

    BOOST_TEST(reply.at("/added") ==
               R"([{"node":"square","node_id":"square@side=4","status":"succeeded"}])");
    BOOST_TEST(reply.at("/removed/0/node_id") == "\"square@side=1\"");
    BOOST_TEST(reply.at("/changed/0/node_id") == "\"square@side=3\"");
    BOOST_TEST(reply.at("/changed/0/status/after") == "\"failed\"");
    BOOST_TEST(reply.at("/changed/0/values") == "[]");

    BOOST_TEST(
        contains(diff_text(), "square@side=3 succeeded -> failed bash exited with status 4"));
    BOOST_TEST(contains(diff_text(), "differ: 1 of 2 cases in both runs, 1 added, 1 removed\n"));
}

BOOST_FIXTURE_TEST_CASE(programs_variables_and_observed_files_are_compared, ComparingProject) {
    const Scratch outside;
    write_workflow(R"(nodes:
  a: {route: command, inherit_env: [MODE], with: {argv: [./tool], stdout: o, outputs: {o: o}}}
)");
    const auto run_with = [&](const std::string& word) {
        write_program("tool",
                      "#!/bin/sh\ncat " + outside.write("lib", word).string() + " #" + word);
        env["MODE"] = word;
        return run_ok().directory.string();
    };
    const std::string before = run_with("old");
    const Reply reply = ask({"diff", before, run_with("newer")});

    BOOST_TEST(reply.at("/programs/0/name") == "\"program ./tool\"");
    BOOST_TEST(reply.at("/environment") ==
               R"([{"name":"variables.MODE","before":"old","after":"newer"}])");
    BOOST_TEST(contains(reply.at("/reads"), outside.path("lib").string()));
}

BOOST_FIXTURE_TEST_CASE(why_a_case_was_started_is_not_why_it_was_cancelled, ComparingProject) {
    write_workflow(R"(nodes:
  a: {route: command, pass_env: [MARK], with: {shell: "! mkdir $MARK || sleep 60"}}
)");
    env["MARK"] = path("started").string();

    Process process(invocation({"run", "flow.yaml", "--json"}));
    BOOST_TEST_REQUIRE(eventually([&] { return exists("started"); }));
    ::kill(process.id(), SIGINT);
    const std::string cancelled = to_run_reply(process.wait()).directory.string();

    const Reply reply = ask({"diff", cancelled, run_ok().directory.string()});
    BOOST_TEST(reply.at("/changed/0/status") == R"({"before":"cancelled","after":"succeeded"})");
}

BOOST_FIXTURE_TEST_CASE(the_text_is_short_and_the_json_is_complete, ComparingProject) {
    write_workflow(R"(inputs: {k: 1}
axes: {n: {from: 1, to: 100, step: 1}}
nodes:
  t: {route: tenon.table/1, with: {rows: [{y: "${{ axes.n + inputs.k }}"}]}}
)");
    const std::string before = run_ok().directory.string();
    const std::string after = run_ok({"--set", "k=2"}).directory.string();

    BOOST_TEST(std::ranges::count(shown({"diff", before, after}), '\n') < 25);
    BOOST_TEST(ask({"diff", before, after}).json().at("changed").as_array().size() == 100);
}

BOOST_FIXTURE_TEST_CASE(a_damaged_run_is_refused_with_its_side_and_file, Squares) {
    shell("$TENON export outputs/latest copy");
    write("copy/nodes/square@side=2/outputs/label.txt", "forged");

    for (const Reply& reply : {ask({"diff", first, "copy"}), ask({"diff", "copy", first})}) {
        BOOST_TEST(reply.status == 1);
        BOOST_TEST(reply.at("/faults/0/code") == "\"FILE_CHANGED\"");
        BOOST_TEST(reply.at("/faults/0/path") == "\"copy/nodes/square@side=2/outputs/label.txt\"");
    }
    BOOST_TEST(ask({"diff", first, "data"}).status == 2);
}

BOOST_AUTO_TEST_SUITE_END()
