#include "flow.hpp"
#include "tenon/sdk/text.hpp"
#include "tenon/support/sanitizers.hpp"

// What a step sees, and what is kept of it.

using namespace tenon;
using namespace tenon::test;

BOOST_FIXTURE_TEST_SUITE(step_tests, Flow)

BOOST_AUTO_TEST_CASE(a_step_gets_a_clean_environment_and_nothing_else) {
    env["PATH"] = "/usr/bin:/bin";
    define({{"a",
             "{ env | cut -d= -f1 | sort | xargs; echo $LC_ALL $TZ $OMP_NUM_THREADS; cat; "
             "ls /proc/self/fd | xargs; } > out",
             "", "resources: {cpus: 3}"}});
    run_ok();

    BOOST_TEST(out("a") ==
               "HOME LC_ALL OMP_NUM_THREADS PATH PWD SHLVL TMPDIR TZ _\nC.UTF-8 UTC 3\n0 1 2 3\n");
}

BOOST_AUTO_TEST_CASE(each_step_gets_an_empty_directory_home_and_temporary_directory) {
    define({{"a",
             "found=$(find . $HOME $TMPDIR -mindepth 1); touch left $HOME/left $TMPDIR/left; chmod "
             "500 $HOME; "
             "echo \"$found$HOME\" > out",
             "", "each: [n]"}},
           "axes: {n: [1, 2, 3]}");
    run_ok({"-j", "1"});

    BOOST_TEST(split_lines(out("a@n=3")).size() == 1U);
    BOOST_TEST(!contains(out("a@n=3"), "left"));
    BOOST_TEST(!exists(std::string(trimmed(out("a@n=3")))));
}

BOOST_AUTO_TEST_CASE(a_failure_shows_the_case_the_cause_the_log_and_the_directory) {
    define({{"a", "echo half > part; seq 50 >&2; echo no licence >&2; exit 3", "", "each: [n]"}},
           "axes: {n: [7]}");

    const Finished failed = tenon({"run", "flow.yaml"});

    BOOST_TEST(failed.status == 1);
    for (const char* part : {"a@n=7", "bash exited with status 3", "> no licence\n",
                             "/nodes/a@n=7/stderr.log\n", "/nodes/a@n=7/work\n"}) {
        BOOST_TEST(contains(failed.err, part));
    }
    BOOST_TEST(!contains(failed.err, "> 30\n"));
    BOOST_TEST(read("outputs/latest/nodes/a@n=7/work/part") == "half\n");
    require_verifies(path("outputs/latest"));
}

BOOST_AUTO_TEST_CASE(a_failure_on_a_file_beside_the_document_says_to_declare_it) {
    write("data.csv", "1");
    write("helper.py", "");
    define({{"named", "cat data.csv > out"},
            {"module", "/usr/bin/python3 -c 'import helper'"},
            {"silent", "test -f data.csv"}});

    const RunReply failed = run();

    for (std::size_t i = 0; i < 3; ++i) {
        const Fault fault = failed.fault(i);
        BOOST_TEST(contains(fault.hint, fault.node == "module" ? "helper.py" : "data.csv"));
        BOOST_TEST(contains(fault.hint, "`files`"));
    }
}

BOOST_AUTO_TEST_CASE(a_program_that_runs_in_place_is_not_blamed_for_being_undeclared) {
    shell("printf '#!/bin/sh\\nexit 3\\n' > tool; chmod +x tool");
    define({{"a", "./tool"}});

    BOOST_TEST(!contains(run().fault(0).hint, "`files`"));
}

BOOST_AUTO_TEST_CASE(a_command_line_given_as_one_argument_gets_a_hint) {
    write("flow.yaml", "version: tenon.command/1\nargv: [echo hello]\n");

    BOOST_TEST(contains(tenon({"run", "flow.yaml"}).err, "an item of its own"));
}

BOOST_AUTO_TEST_CASE(a_value_that_is_not_finite_is_named_as_the_cause) {
    for (const std::string number : {"NaN", "-nan", "nan", "Infinity", "-Infinity", "inf"}) {
        define({{"a", "echo '{\"x\": " + number + "}' > out", "values: out"}});
        BOOST_TEST(contains(run().fault(0).message, "NaN or infinite"), number);
    }

    define({{"a", "echo '{\"info\": 1,}' > out", "values: out"}});
    BOOST_TEST(contains(run().fault(0).message, "not valid JSON"));
}

BOOST_AUTO_TEST_CASE(outputs_are_kept_as_bytes_and_must_lie_inside) {
    define({{"directory", "mkdir -p out/empty; echo 1 > real; ln -s ../real out/link"},
            {"missing", "echo > uot"},
            {"escaping", "ln -s /etc/passwd out"},
            {"pipe", "mkfifo out"}});

    const RunReply reply = run();

    BOOST_TEST(reply.output("directory", "out/link") == "1\n");
    BOOST_TEST(exists(reply.directory / "nodes/directory/outputs/out/empty"));
    BOOST_TEST(reply.trace("missing").at("faults").at(0).at("code") == "OUTPUT_MISSING");
    BOOST_TEST(reply.trace("escaping").at("faults").at(0).at("code") == "OUTPUT_INVALID");
    BOOST_TEST(reply.trace("pipe").at("faults").at(0).at("code") == "OUTPUT_INVALID");
    require_verifies(reply.directory);
}

BOOST_AUTO_TEST_CASE(an_output_may_have_the_name_of_a_record) {
    write("flow.yaml", R"(version: tenon.command/1
shell: echo 1 > index.json; echo 2 > schema.snapshot.json
outputs: {a: index.json, b: schema.snapshot.json}
)");

    const RunReply reply = run_ok();

    const json::value first = reply.record("outputs/index.json").at("outputs").at(0);
    BOOST_TEST(read(reply.directory / first.at("path").as_string().c_str()) == "1\n");
    BOOST_TEST(reply.output("command", "schema.snapshot.json") == "2\n");
    require_verifies(reply.directory);
}

BOOST_AUTO_TEST_CASE(sources_with_one_name_are_retained_apart) {
    write("x/in.txt", "x");
    write("y/in.txt", "y");
    define({{"a", "cat one two three > out",
             "files: {one: x/in.txt, two: y/in.txt, three: x/in.txt}"}});

    require_verifies(run_ok().directory);

    BOOST_TEST(out("a") == "xyx");
    BOOST_TEST(shell("ls outputs/latest/nodes/a/inputs/_sources") == "in.txt\nin~2.txt\n");
}

BOOST_AUTO_TEST_CASE(steps_run_in_the_work_directory_that_is_given) {
    define({{"a", "pwd > out"}, {"b", "echo kept > part; false"}});

    const RunReply reply = run({"--work-dir", "scratch"});

    BOOST_TEST(out("a").starts_with(path("scratch").string()));
    BOOST_TEST(read(reply.directory / "nodes/b/work/part") == "kept\n");
    BOOST_TEST(shell("ls -A scratch") == "");
}

BOOST_AUTO_TEST_CASE(a_huge_log_that_is_not_text_costs_no_memory_and_shows_a_short_tail) {
    define({{"a", "head -c 200M /dev/zero | tr '\\0' '\\377' >&2; false"}});

    const std::string tenon = invocation({}).argv.front();
    shell(memory_limit(150) + "; '" + tenon + "' run -j1 flow.yaml 2> shown || test $? = 1");

    BOOST_TEST(shell("stat -Lc %s outputs/latest/nodes/a/stderr.log") == "209715200\n");
    BOOST_TEST(read("shown").size() < 2000U);
}

BOOST_AUTO_TEST_CASE(a_secret_is_in_no_record_log_or_cache_entry) {
    env["TOKEN"] = "s3cr3t\"value";
    env["URL"] = "https://user:s3cr3t\"value@example.invalid";
    env["LINE"] = "s3cr3t\"value\n";
    const std::string keys = "secrets: [TOKEN], pass_env: [URL]";
    define({{"echoed",
             "printf %s ${TOKEN:0:3}; sleep 0.05; echo ${TOKEN:3} | tee /dev/stderr; "
             "echo $TOKEN >&2; echo ${#TOKEN} > out",
             "", keys},
            {"looked_up", "ls \"/nowhere/$TOKEN\" || \"$TOKEN\" || echo > out", "", keys},
            {"inherited", "echo > out", "", "secrets: [TOKEN], inherit_env: [URL]"},
            {"with_line_end", "true > out", "", "secrets: [LINE], inherit_env: [URL]"},
            {"output", "echo $TOKEN > out", "", keys},
            {"file_name", "mkdir out; touch \"out/$TOKEN\"", "", keys},
            {"value", R"(printf '{"t": "s3cr3\\u0074\\"value"}' > out)", "values: out", keys},
            {"failed", "echo $TOKEN > left; echo $TOKEN > $HOME/rc; ls \"$TOKEN\"", "", keys}});

    const RunReply reply = run();

    BOOST_TEST(reply.output("echoed", "out") == "12\n");
    BOOST_TEST(read(reply.directory / "nodes/echoed/stdout.log") == "***\n");
    for (const char* node : {"output", "file_name", "value"}) {
        BOOST_TEST(reply.trace(node).at("faults").at(0).at("code") == "SECRET_IN_OUTPUT");
    }
    BOOST_TEST(!contains(reply.out + reply.err, "s3cr3t"));
    BOOST_TEST(shell("grep -rl s3cr3t outputs || true; find outputs -name '*s3cr3t*'") == "");
    require_verifies(reply.directory);

    env["TOKEN"] = "another";
    const RunReply again = run();
    BOOST_TEST(again.cases_with("cached") == "echoed with_line_end", reasons("echoed"));
}

BOOST_AUTO_TEST_CASE(what_the_machine_lacks_is_refused_before_anything_starts) {
    const std::vector<std::pair<std::string, std::string>> cases = {
        {"{route: tenon.command/1, with: {argv: [no-such-program]}}", "PROGRAM_MISSING"},
        {"{route: tenon.command/1, with: {argv: [date], files: {d: with-pipe}}}", "INVALID_SOURCE"},
        {"{route: tenon.command/1, with: {argv: [date]}, secrets: [UNSET]}", "SECRET_MISSING"},
        {"{route: tenon.command/1, with: {argv: [date]}, resources: {named: {licence: 1}}}",
         "RESOURCE_UNAVAILABLE"},
        {"{route: tenon.command/1, with: {argv: [date]}, resources: {memory: 900T}}",
         "RESOURCE_UNAVAILABLE"}};

    shell("mkdir with-pipe; mkfifo with-pipe/pipe");

    for (const auto& [node, code] : cases) {
        write("flow.yaml", "version: tenon.workflow/1\nnodes:\n  a: " + node + "\n");
        const RunReply refused = run();

        BOOST_TEST(refused.status == 2);
        BOOST_TEST(refused.fault().code == code);
        BOOST_TEST(refused.fault().line == 3);
        BOOST_TEST(!refused.fault().hint.empty());
        BOOST_TEST(!exists("outputs"));
    }
}

BOOST_AUTO_TEST_SUITE_END()
