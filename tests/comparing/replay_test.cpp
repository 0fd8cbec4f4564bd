#include <csignal>

#include "comparing_project.hpp"

using namespace tenon;
using namespace tenon::test;

BOOST_AUTO_TEST_SUITE(replay_tests)

namespace {

/// Its steps may read and write the folder $OUTSIDE, which no run retains.
struct Replaying : ComparingProject {
    Replaying() { env["OUTSIDE"] = outside.directory().string(); }

    Reply replay(std::vector<std::string> options = {}) const {
        options.insert(options.begin(), {"replay", "outputs/latest"});
        return ask(std::move(options));
    }

    std::string leftovers() const { return shell("ls -A tmp"); }

    Scratch outside;
};

}  // namespace

BOOST_FIXTURE_TEST_CASE(an_export_replays_with_the_project_gone, Replaying) {
    write("project/words/a.txt", "alpha\n");
    write_program("project/shout", "#!/bin/sh\ntr a-z A-Z\n");
    write_workflow(R"(inputs: {text: {type: file}}
nodes:
  count:
    route: command
    with:
      files: {in: "${{ inputs.text }}"}
      shell: 'echo "{\"bytes\": $(wc -c < in)}" > v.json'
      values: v.json
values: {bytes: "${{ nodes.count.values.bytes }}"}
)",
                   "project/inner/count.yaml");
    write_workflow(R"(axes: {n: [1, 2]}
nodes:
  loud:
    route: command
    inherit_env: [OUTSIDE]
    with:
      files: {words: words, shout: shout, none: []}
      env: {N: "${{ axes.n }}"}
      shell: 'echo >> $OUTSIDE/executions; ls none; (echo $N; ./shout < words/a.txt) > loud.txt'
      outputs: {loud: loud.txt}
  size: {workflow: inner/count.yaml, with: {text: "${{ nodes.loud.outputs.loud }}"}}
  never: {route: command, if: "false", with: {argv: ["false"]}}
)",
                   "project/flow.yaml");
    run_ok({}, "project/flow.yaml");
    shell("echo '#' >> project/flow.yaml");
    BOOST_TEST(run_ok({}, "project/flow.yaml").count("cached") == 4);

    const std::string listing = "find project -printf '%p %n %s %T@ %C@\\n' | sort";
    const std::string before = shell(listing);
    BOOST_TEST(tenon({"replay", "project/outputs/latest"}).status == 0);
    BOOST_TEST(shell(listing) == before);

    shell("$TENON export project/outputs/latest copy; chmod -R u+w project; rm -r project");
    env.erase("OUTSIDE");
    BOOST_TEST(shown({"replay", "copy"}) == "reproduced: copy (4 the same, 1 left out)\n");
    BOOST_TEST(outside.read("executions").size() == 2 + 2 + 2);
    BOOST_TEST(leftovers() == "");

    for (const auto& [node, cases] : std::map<std::string, std::string>{
             {"loud", "2"}, {"loud@n=2", "1"}, {"size", "2"}, {"size@n=1", "1"}}) {
        BOOST_TEST(ask({"replay", "copy", node}).at("/counts/same") == cases, node);
    }
    BOOST_TEST(ask({"replay", "copy", "never"}).at("/faults/0/code") == "\"NOTHING_TO_REPLAY\"");
    BOOST_TEST(ask({"replay", "copy", "luod"}).at("/faults/0/hint") == "\"did you mean 'loud'?\"");

    write("copy/nodes/loud@n=1/inputs/_sources/words/a.txt", "omega\n");
    const Reply refused = ask({"replay", "copy"});
    BOOST_TEST(refused.status == 1);
    BOOST_TEST(contains(refused.at("/faults/0/path"), "/inputs/_sources/words/a.txt"));
    BOOST_TEST(outside.read("executions").size() == 6 + 2 + 1);
}

BOOST_FIXTURE_TEST_CASE(other_bytes_are_told_from_other_values, Replaying) {
    outside.write("date", "Monday");
    outside.write("level", "100");
    write_workflow(R"(nodes:
  dated:
    route: command
    inherit_env: [OUTSIDE]
    with:
      shell: |
        echo made on $(cat $OUTSIDE/date) > out.txt
        echo "{\"level\": $(cat $OUTSIDE/level)}" > v.json
      outputs: {out: out.txt}
      values: v.json
  after:
    route: command
    with: {files: {in: "${{ nodes.dated.outputs.out }}"}, argv: [cp, in, o], outputs: {o: o}}
)");
    run_ok();

    outside.write("date", "Tuesday");
    const Reply dated = replay({"-o", "kept"});
    BOOST_TEST(dated.status == 1);
    BOOST_TEST(dated.at("/verdict") == "\"bytes_differ\"");
    BOOST_TEST(dated.at("/cases/1/verdict") == "\"same\"");
    BOOST_TEST(contains(dated.at("/drift/0/message"), "/date has changed"));
    BOOST_TEST(read("kept/dated/outputs/out.txt") == "made on Tuesday\n");
    BOOST_TEST(shell("ls -A kept") == "dated\n");

    BOOST_TEST(replay({"--values-only"}).status == 0);
    const std::string text = shown({"replay", "outputs/latest"});
    BOOST_TEST(text.starts_with("same values, other bytes: "));
    BOOST_TEST(contains(text, R"(line 1: "made on Monday" -> "made on Tuesday")"));
    BOOST_TEST(contains(text, "kept in tmp/tenon-replay-"));

    outside.write("level", "101");
    const Reply changed = replay({"--values-only"});
    BOOST_TEST(changed.status == 1);
    BOOST_TEST(changed.at("/verdict") == "\"values_differ\"");
    BOOST_TEST(changed.at("/cases/0/values") ==
               R"([{"name":"level","before":100,"after":101,"relative":0.01}])");
    BOOST_TEST(replay({"--values-only", "--tolerance", "0.02"}).status == 0);

    for (const char* place : {"kept", "flow.yaml", "outputs/latest/replayed"}) {
        BOOST_TEST(contains(replay({"-o", place}).at("/faults/0/message"),
                            Path(place).filename().string()));
    }
    BOOST_TEST(replay({"--work-dir", "flow.yaml", "-o", "unused"}).status == 2);
    BOOST_TEST(!exists("unused"));
    require_verifies(path("outputs/latest"));
}

BOOST_FIXTURE_TEST_CASE(a_failure_is_reproduced_by_the_same_failure, Replaying) {
    outside.write("status", "3");
    write_workflow(R"(nodes:
  broken: {route: command, inherit_env: [OUTSIDE], with: {shell: exit $(cat $OUTSIDE/status)}}
  unmet:
    route: command
    with: {shell: "echo '{\"x\": 2}' > v.json", values: v.json}
    require: [values.x < 1]
  slow: {route: command, timeout: 0.2s, with: {argv: [sleep, "60"]}}
  flaky:
    route: command
    inherit_env: [OUTSIDE]
    retries: 1
    with: {shell: rmdir $OUTSIDE/tried || ! mkdir $OUTSIDE/tried}
)");
    BOOST_TEST(run().count("failed") == 2);
    BOOST_TEST(replay().at("/counts/same") == "4");

    outside.write("status", "4");
    BOOST_TEST(replay({"broken"}).at("/cases/0/status/cause_after") ==
               "\"bash exited with status 4\"");

    outside.write("status", "0");
    const Reply mended = replay({"broken", "--values-only"});
    BOOST_TEST(mended.status == 1);
    BOOST_TEST(mended.at("/verdict") == "\"status_differs\"");
    BOOST_TEST(mended.at("/cases/0/status/after") == "\"succeeded\"");
}

BOOST_FIXTURE_TEST_CASE(keyed_variables_are_the_runs_and_the_others_are_todays, Replaying) {
    env["MODE"] = "fine";
    env["TOKEN"] = "hunter-two";
    env["URL"] = "me:hunter-two@host";
    env["SERVER"] = "old";
    write_workflow(R"(nodes:
  a:
    route: command
    inherit_env: [MODE, URL, UNSET]
    pass_env: [SERVER]
    secrets: [TOKEN]
    with:
      shell: 'echo $TOKEN; test $URL = me:$TOKEN@host; echo $MODE ${UNSET-} $SERVER > o'
      outputs: {o: o}
)");
    run_ok();

    env["MODE"] = "coarse";
    env["UNSET"] = "set";
    BOOST_TEST(replay().at("/drift") == "[]");
    BOOST_TEST(replay().status == 0);

    env["SERVER"] = "new";
    BOOST_TEST(replay({"-o", "kept"}).at("/drift/0/message") ==
               "\"the variable SERVER has changed\"");
    BOOST_TEST(read("kept/a/outputs/o") == "fine new\n");
    BOOST_TEST(read("kept/a/attempts/1/stdout.log") == "***\n");

    env.erase("TOKEN");
    BOOST_TEST(replay().at("/faults/0/code") == "\"SECRET_MISSING\"");
}

BOOST_FIXTURE_TEST_CASE(what_was_not_retained_is_named_and_can_be_pointed_to, Replaying) {
    write("project/big.bin", "large");
    write_program("project/inner/tool", "#!/bin/sh\necho made\n");
    write_workflow(
        "nodes:\n  tool: {route: command, with: {argv: [./tool], stdout: o, "
        "outputs: {o: o}}}\n",
        "project/inner/flow.yaml");
    write_workflow(R"(nodes:
  big:
    route: command
    with: {files: {b: {path: big.bin, retain: false}}, argv: [cp, b, o], outputs: {o: o}}
  inner: {workflow: inner/flow.yaml}
  plain: {route: command, with: {argv: ["true"]}}
)",
                   "project/flow.yaml");
    run_ok({"-o", "outputs"}, "project/flow.yaml");
    BOOST_TEST(replay().at("/counts/same") == "3");

    write_program("project/inner/tool", "#!/bin/sh\necho made # edited\n");
    BOOST_TEST(replay().at("/faults/0/code") == "\"PROGRAM_CHANGED\"");

    shell("mv project moved");
    const Reply partial = replay();
    BOOST_TEST(partial.status == 1);
    BOOST_TEST(partial.at("/counts/same") == "1");
    BOOST_TEST(partial.at("/faults/0/code") == "\"SOURCE_MISSING\"");
    BOOST_TEST(partial.at("/faults/1/code") == "\"PROGRAM_MISSING\"");
    BOOST_TEST(contains(partial.at("/faults/1/hint"), "--sources DIR"));

    const Reply whole = replay({"--sources", "moved"});
    BOOST_TEST(whole.status == 0, whole.out);
    BOOST_TEST(contains(whole.at("/drift"), "the program ./tool changed"));

    write("moved/big.bin", "other");
    BOOST_TEST(replay({"--sources", "moved"}).at("/faults/0/code") == "\"SOURCE_CHANGED\"");
}

BOOST_FIXTURE_TEST_CASE(a_plugin_must_be_there_but_may_be_another_build, Replaying) {
    shell("mkdir plugins; cp " + (build_directory() / "tests/plugins/samples.so").string() +
          " plugins");
    write("flow.yaml", "version: sample.bare/1\ninput: in.txt\nreceipt: copy.txt\n");
    write("in.txt", "text");
    run_ok({"--plugin-path", "plugins"});
    shell("rm in.txt; echo >> plugins/samples.so");

    BOOST_TEST(replay().at("/faults/0/code") == "\"UNKNOWN_ROUTE\"");
    const Reply rebuilt = replay({"--plugin-path", "plugins"});
    BOOST_TEST(rebuilt.status == 0, rebuilt.out);
    BOOST_TEST(rebuilt.at("/drift/0/message") == "\"the plugin of sample.bare/1 changed\"");
}

BOOST_FIXTURE_TEST_CASE(an_application_must_be_there_but_may_be_another, Replaying) {
    write("divider.cir", "divider\nV1 a 0 1\nR1 a 0 1k\n.op\n.end\n");
    write("flow.yaml", "version: tenon.ngspice/1\nnetlist: divider.cir\n");
    run_ok();

    env["TENON_NGSPICE"] = write_program("wrapper", "#!/bin/sh\nexec ngspice \"$@\"\n").string();
    const Reply wrapped = replay({"--values-only"});
    BOOST_TEST(wrapped.status == 0, wrapped.out);
    BOOST_TEST(wrapped.at("/drift/0/message") == "\"the application ngspice changed\"");

    shell("rm wrapper");
    BOOST_TEST(replay({"--dry-run"}).at("/faults/0/code") == "\"APPLICATION_MISSING\"");
}

BOOST_FIXTURE_TEST_CASE(resources_and_needs_are_honoured, Replaying) {
    write_workflow(R"(axes: {n: [1, 2, 3]}
nodes:
  licensed:
    route: command
    each: [n]
    inherit_env: [OUTSIDE]
    resources: {named: {licence: 1}}
    with: {shell: mkdir $OUTSIDE/held; sleep 0.1; rmdir $OUTSIDE/held; echo >> $OUTSIDE/done}
  last:
    route: command
    needs: [licensed]
    inherit_env: [OUTSIDE]
    resources: {cpus: 2}
    with: {shell: test $(wc -l < $OUTSIDE/done)$OMP_NUM_THREADS = 32; rm $OUTSIDE/done}
)");
    run_ok({"--resource", "licence=1"});

    BOOST_TEST(replay({"--dry-run"}).at("/counts/ready") == "4");
    BOOST_TEST(replay({"licensed", "--dry-run"}).status == 0);
    BOOST_TEST(!outside.exists("done"));

    BOOST_TEST(replay({"-j", "8"}).at("/counts/same") == "4");
    BOOST_TEST(replay({"--resource", "licence=0", "--dry-run"}).at("/faults/0/code") ==
               "\"RESOURCE_UNAVAILABLE\"");
}

BOOST_FIXTURE_TEST_CASE(an_interrupt_ends_the_steps_and_leaves_nothing, Replaying) {
    write_workflow(R"(axes: {n: [1, 2, 3]}
nodes:
  wait:
    route: command
    each: [n]
    inherit_env: [OUTSIDE]
    with: {shell: "if [ -e $OUTSIDE/hang ]; then echo $$ > $OUTSIDE/pid; exec sleep 60; fi"}
)");
    run_ok();
    outside.write("hang", "");

    Process process(invocation({"replay", "outputs/latest", "-j", "1", "--json"}));
    BOOST_TEST_REQUIRE(
        eventually([&] { return outside.exists("pid") && !outside.read("pid").empty(); }));
    ::kill(process.id(), SIGINT);
    const Reply reply{process.wait()};

    BOOST_TEST(reply.status == 128 + SIGINT);
    BOOST_TEST(reply.at("/counts/cancelled") == "3");
    BOOST_TEST(::kill(std::stoi(outside.read("pid")), 0) != 0);
    BOOST_TEST(leftovers() == "");
}

BOOST_AUTO_TEST_SUITE_END()
