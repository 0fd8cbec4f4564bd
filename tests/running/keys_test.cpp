#include <fmt/format.h>
#include <fmt/ranges.h>

#include "flow.hpp"
#include "tenon/cache/key.hpp"
#include "tenon/support/sanitizers.hpp"

// What reruns a step, and what does not, with reads unobserved where they could help.

using namespace tenon;
using namespace tenon::test;

BOOST_FIXTURE_TEST_SUITE(keys_tests, Flow)

BOOST_AUTO_TEST_CASE(a_second_run_executes_nothing_and_adds_no_file) {
    write("in.txt", "one");
    define({{"a", "cp in out", "files: {in: in.txt}"}});
    const RunReply first = run_ok();
    const std::string files = shell("find outputs -not -name digests | sort");

    const RunReply second = run_ok();

    BOOST_TEST(second.up_to_date());
    BOOST_TEST(second.directory == first.directory);
    BOOST_TEST(second.count("cached") == 1);
    BOOST_TEST(second.count("succeeded") == 0);
    BOOST_TEST(shell("find outputs -not -name digests | sort") == files);
}

BOOST_AUTO_TEST_CASE(a_run_with_nothing_to_do_starts_no_worker) {
    define({{"a", "echo > out"}});
    run_ok();
    run_ok();

    const std::string tenon = invocation({}).argv.front();
    shell(fmt::format("strace -E {} -f -e trace=execve -o calls '{}' run flow.yaml", no_leak_check,
                      tenon));

    BOOST_TEST(!contains(read("calls"), "tenon-worker"));
}

BOOST_AUTO_TEST_CASE(the_same_inputs_typed_another_way_are_up_to_date) {
    define({{"a", "echo $N > out", R"(env: {N: "${{ inputs.n }}"})"}}, "inputs: {n: 1000}");
    const RunReply first = run_ok();
    write("inputs.yaml", "n: 1000.0");

    BOOST_TEST(run_ok({"--set", "n=1e3"}).up_to_date());
    BOOST_TEST(run_ok({"--inputs", "inputs.yaml"}).up_to_date());

    write("inputs.yaml", "n: 2");
    BOOST_TEST(executed({"--inputs", "inputs.yaml"}) == "a");
    BOOST_TEST(reasons("a") == R"(the parameter env.N changed from "1000" to "2")");

    BOOST_TEST(run_ok().up_to_date());
    BOOST_TEST(resolved_path(path("outputs/latest")) == first.directory);
}

BOOST_AUTO_TEST_CASE(bytes_decide_and_timestamps_do_not) {
    write("in.txt", "111");
    define({{"a", "cp in out", "files: {in: in.txt}"}});
    run_ok();
    run_ok();

    shell("touch -r in.txt stamp; printf 222 > in.txt; touch -r stamp in.txt");
    BOOST_TEST(executed() == "a");
    BOOST_TEST(out("a") == "222");
    BOOST_TEST(reasons("a") == "the input in changed (in.txt)");

    shell("touch -d tomorrow in.txt");
    BOOST_TEST(executed() == "");

    shell("chmod +x in.txt");
    BOOST_TEST(executed() == "a");
    BOOST_TEST(contains(reasons("a"), "executable bit"));
}

BOOST_AUTO_TEST_CASE(a_program_is_keyed_by_its_bytes_wherever_it_is_named) {
    write_program("bin/tool", "#!/bin/sh\necho one\n");
    env["PATH"] = path("bin").string() + ":/usr/bin:/bin";
    define({{"piped", "true | tool > out", "", "observe: false"},
            {"relative", "bin/tool > out", "", "observe: false"},
            {"wrapped", "env tool > out", "", "observe: false"},
            {"other", "echo > out", "", "observe: false"}});
    run_ok();

    write_program("bin/tool", "#!/bin/sh\necho two\n");
    BOOST_TEST(executed() == "piped relative wrapped");
    BOOST_TEST(out("relative") == "two\n");
    BOOST_TEST(reasons("piped") == "the program tool changed");

    env["PATH"] += ":/nowhere";
    BOOST_TEST(executed() == "");
}

BOOST_AUTO_TEST_CASE(only_declared_variables_reach_a_step_and_only_inherited_ones_are_keyed) {
    env["KEYED"] = env["PASSED"] = env["HIDDEN"] = "one";
    define({{"a", "echo $KEYED $PASSED ${HIDDEN-unset} > out", "",
             "inherit_env: [KEYED], pass_env: [PASSED]"}});

    const RunReply first = run_ok();
    BOOST_TEST(out("a") == "one one unset\n");
    BOOST_TEST(first.trace("a").at("policy").at("pass_env").at("PASSED") == "one");

    env["PASSED"] = env["HIDDEN"] = "two";
    BOOST_TEST(executed() == "");

    env["KEYED"] = "two";
    BOOST_TEST(executed() == "a");
    BOOST_TEST(reasons("a") == "the variable KEYED changed from one to two");

    env["LD_LIBRARY_PATH"] = "/nowhere";
    BOOST_TEST(executed() == "a");
}

BOOST_AUTO_TEST_CASE(names_comments_resources_and_policies_are_not_keyed) {
    define({{"a", "echo 1 > out"},
            {"b", "cp in out", R"(files: {in: "${{ nodes.a.outputs.out }}"})"}});
    run_ok();

    define({{"first", "echo 1 > out", "", "resources: {cpus: 2}, timeout: 1h, retries: 3"},
            {"second", "cp in out", R"(files: {in: "${{ nodes.first.outputs.out }}"})",
             "allow_failure: true, require: ['1 < 2']"}},
           "# A comment");
    const RunReply second = run_ok({"-j", "1"});

    BOOST_TEST(second.cases_with("cached") == "first second");
    require_verifies(second.directory);
}

BOOST_AUTO_TEST_CASE(the_order_of_a_map_is_keyed_unless_it_only_gives_names) {
    write("in", "");
    define({{"a", "echo > out", "env: {A: 1, B: 2}, files: {x: in, y: in}"}});
    run_ok();
    define({{"a", "echo > out", "files: {y: in, x: in}, env: {B: 2, A: 1}"}});
    BOOST_TEST(executed() == "");

    const auto explained = [](const char* before, const char* after) {
        std::vector<std::vector<cache::KeyPart>> keys;
        for (const char* edits : {before, after}) {
            cache::KeyParts parts;
            parts.add_tree(cache::part::parameter, "edits", parse_json(edits));
            parts.add_order("edits", parse_json(edits));
            keys.push_back(parts.take());
        }
        return fmt::to_string(fmt::join(cache::explain_difference(keys[0], keys[1], {}), "\n"));
    };
    BOOST_TEST(explained(R"({"a": 1, "b": 2})", R"({"b": 2, "a": 1})") ==
               R"(the order of edits changed from ["a","b"] to ["b","a"])");
    BOOST_TEST(explained(R"({"a": 1})", R"({"a": 1, "b": 2})") == "the parameter edits.b is new");
}

BOOST_AUTO_TEST_CASE(a_producer_that_gives_the_same_bytes_reruns_nothing_after_it) {
    const Shell consumer{"b", "cp in out", R"(files: {in: "${{ nodes.a.outputs.out }}"})"};
    define({{"a", "echo 1 > out"}, consumer});
    run_ok();

    define({{"a", "printf '1\\n' > out"}, consumer});
    BOOST_TEST(executed() == "a");

    define({{"a", "echo 2 > out"}, consumer});
    BOOST_TEST(executed() == "a b");
    BOOST_TEST(reasons("b") == "the input in changed (the output out of a)");
}

BOOST_AUTO_TEST_CASE(a_moved_project_reuses_everything) {
    write("in.txt", "one");
    write_program("tools/show", "#!/bin/sh\ncat \"$(dirname \"$0\")/data\"\n");
    write("tools/data", "data");
    define({{"a", "cp in out", "files: {in: in.txt}"}, {"b", "tools/show > out"}});
    shell("mkdir old; mv in.txt tools flow.yaml old");
    run_ok({}, "old/flow.yaml");

    shell("mv old 'new place é'");
    const RunReply same = run_ok({}, "new place é/flow.yaml");
    BOOST_TEST(same.up_to_date());
    require_verifies(same.directory);

    shell("echo '# edited' >> 'new place é/flow.yaml'");
    BOOST_TEST(run_ok({}, "new place é/flow.yaml").cases_with("cached") == "a b");
}

BOOST_AUTO_TEST_CASE(a_project_that_was_copied_without_its_links_goes_on) {
    define({{"a", "echo > out"}});
    run_ok();

    shell("mkdir copy; cp -rL flow.yaml outputs copy");

    BOOST_TEST(run_ok({}, "copy/flow.yaml").up_to_date());
    shell("test -L copy/outputs/latest && test -f copy/outputs/latest.copy-*/SHA256SUMS");
}

BOOST_AUTO_TEST_CASE(why_names_the_file_inside_a_directory_or_a_dependency) {
    write("data/a.txt", "a");
    write("data/deep/b.txt", "b");
    write("lib/x.txt", "x");
    define({{"staged", "cat data/a.txt > out", "files: {data: data}"},
            {"depending", "echo > out", "", "depends: [lib], observe: false"}});
    run_ok();

    write("data/deep/b.txt", "B");
    write("lib/x.txt", "X");

    BOOST_TEST(executed() == "depending staged");
    BOOST_TEST(contains(reasons("staged"), "deep/b.txt"));
    BOOST_TEST(reasons("depending") == "the dependency lib/x.txt changed");
}

BOOST_AUTO_TEST_CASE(a_glob_or_a_directory_never_takes_in_the_output_root) {
    write("a.txt", "a");
    define({{"each", "cp in out", R"(files: {in: "${{ axes.file }}"})"},
            {"whole", "ls -R project > out", "files: {project: .}"}},
           "axes: {file: {glob: '**/*.txt'}}");
    run_ok();
    BOOST_TEST(run_ok().up_to_date());

    write("b.txt", "b");
    BOOST_TEST(run_ok().count("succeeded") == 2);
    BOOST_TEST(!contains(out("whole"), "outputs"));
}

BOOST_AUTO_TEST_CASE(editing_a_requirement_reruns_no_application) {
    const auto requiring = [](const std::string& requirement) {
        return Shell{"a", R"(echo '{"x": 5}' > out)", "values: out",
                     "require: ['" + requirement + "']"};
    };
    define({requiring("values.x > 9")});
    const RunReply unmet = run();
    BOOST_TEST(unmet.fault().code == "REQUIREMENT_UNMET");
    BOOST_TEST(unmet.output("a", "out") == "{\"x\": 5}\n");
    require_verifies(unmet.directory);

    BOOST_TEST(run().trace("a").at("cache").at("decision") == "hit");

    define({requiring("values.x > 1")});
    BOOST_TEST(run_ok().cases_with("cached") == "a");
}

BOOST_AUTO_TEST_CASE(the_bytes_that_were_keyed_are_the_bytes_that_a_step_gets) {
    write("in.txt", "before");
    define({{"edit", "printf after > " + quoted("in.txt") + "; echo > out"},
            {"use", "cp in out", "files: {in: in.txt}", "needs: [edit]"}});

    require_verifies(run_ok().directory);
    BOOST_TEST(out("use") == "before");

    BOOST_TEST(executed() == "use");
    BOOST_TEST(out("use") == "after");
}

BOOST_AUTO_TEST_CASE(plan_says_what_would_run_and_why_and_creates_nothing) {
    write("in.txt", "one");
    define({{"a", "cp in out", "files: {in: in.txt}"},
            {"b", "cp in out", R"(files: {in: "${{ nodes.a.outputs.out }}"})"},
            {"c", "echo > out"},
            {"d", "echo > out", "", "if: 1 > 2"}});

    BOOST_TEST(contains(tenon({"plan", "flow.yaml"}).out, "4 cases: 3 to run, 1 skipped"));
    BOOST_TEST(!exists("outputs"));

    run_ok();
    BOOST_TEST(tenon({"plan", "flow.yaml", "--json"}).json().at("up_to_date") == true);

    write("in.txt", "two");
    const std::string files = shell("find outputs -printf '%p %T@\\n' | sort");
    const std::string planned = tenon({"plan", "flow.yaml"}).out;

    BOOST_TEST(contains(planned, "a: 1 to run\n  the input in changed (in.txt)\n"));
    BOOST_TEST(contains(planned, "b: 1 not known yet\n  it depends on what a will give\n"));
    BOOST_TEST(contains(planned, "c: 1 cached\n"));
    BOOST_TEST(shell("find outputs -printf '%p %T@\\n' | sort") == files);
}

BOOST_AUTO_TEST_SUITE_END()
