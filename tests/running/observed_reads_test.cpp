#include <unistd.h>

#include <fmt/format.h>

#include "flow.hpp"
#include "tenon/sdk/directory.hpp"
#include "tenon/support/paths.hpp"
#include "tenon/support/sanitizers.hpp"

// Nothing is declared in these documents.

using namespace tenon;
using namespace tenon::test;

namespace {

struct ObservedFlow : Flow {
    /// Lies apart from the project, as a library or a data set does.
    Scratch outside;

    std::string there(const Path& name) const { return quoted(outside.path(name)); }

    static std::string built(const std::string& name) {
        return "'" + (build_directory() / "tests" / name).string() + "'";
    }

    /// Runs `script` as the node `a`, beside one that reads nothing of it.
    void start(const std::string& script) const {
        define({{"a", "(" + script + ") > out"}, {"bystander", "echo > out"}});
        run_ok();
        BOOST_TEST(executed() == "", reasons("a"));
    }

    void expect_rerun(const std::string& output, const std::string& reason) const {
        BOOST_TEST(executed() == "a");
        BOOST_TEST(out("a") == output);
        BOOST_TEST(contains(reasons("a"), reason));
        BOOST_TEST(executed() == "", reasons("a"));
    }

    /// Also through the cache, not only as a run that is up to date.
    void expect_reuse() const {
        BOOST_TEST(executed() == "", reasons("a"));
        shell("echo '# again' >> flow.yaml");
        BOOST_TEST(executed() == "", reasons("a"));
    }
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(observed_reads_tests, ObservedFlow)

BOOST_AUTO_TEST_CASE(a_module_from_outside_reruns_its_reader_even_behind_valid_bytecode) {
    outside.write("model.py", "value = 1\n");
    shell(fmt::format("{} -m compileall -q {}", system_python, there("model.py")));
    start(fmt::format("PYTHONPATH={} {} -c 'import model; print(model.value)'", there("."),
                      system_python));

    shell("touch -d yesterday " + there("model.py"));
    expect_reuse();

    outside.write("model.py", "value = 22\n");
    expect_rerun("22\n", "model.py has changed");
}

BOOST_AUTO_TEST_CASE(a_module_whose_bytecode_is_kept_in_a_tree_of_its_own) {
    outside.write("model.py", "value = 1\n");
    const std::string python = fmt::format("PYTHONPYCACHEPREFIX={} PYTHONPATH={} {}",
                                           quoted("compiled"), there("."), system_python);
    shell(fmt::format("touch -d yesterday {0}; {1} -m py_compile {0}", there("model.py"), python));
    start(python + " -B -c 'import model; print(model.value)'");

    outside.write("model.py", "value = 2\n");
    expect_rerun("2\n", "model.py has changed");
}

BOOST_AUTO_TEST_CASE(a_package_that_is_added_upgraded_or_removed_in_a_virtual_environment) {
    shell(fmt::format("{} -m venv --without-pip .venv", system_python));
    const std::string package = "$(echo .venv/lib/*/site-packages)/extra";
    start(
        ".venv/bin/python -c '\ntry:\n from extra import v\nexcept ImportError:\n v = "
        "0\nprint(v)'");

    shell(fmt::format("mkdir {0}; echo v = 1 > {0}/__init__.py", package));
    expect_rerun("1\n", "site-packages has gained or lost a file");

    shell(fmt::format("echo v = 22 > {}/__init__.py", package));
    expect_rerun("22\n", "extra/__init__.py has changed");

    shell("rm -r " + package);
    BOOST_TEST(run_ok().output("a", "out") == "0\n");
}

BOOST_AUTO_TEST_CASE(a_shared_library) {
    shell("cp " + built("answer1/libanswer.so") + ' ' + there("."));
    start("LD_LIBRARY_PATH=" + there(".") + ' ' + built("bin/test_ask"));

    shell("cp " + built("answer2/libanswer.so") + ' ' + there("."));
    expect_rerun("2\n", "libanswer.so has changed");
}

BOOST_AUTO_TEST_CASE(a_program_that_a_script_starts_changed_or_found_elsewhere) {
    outside.write_program("late/inner", "#!/bin/sh\necho one\n");
    outside.write_program("outer", "#!/bin/sh\ninner\n");
    make_directory(outside.path("early"));
    env["PATH"] = fmt::format("{0}/early:{0}/late:/usr/bin:/bin", outside.directory().string());
    start(there("outer"));

    outside.write_program("late/inner", "#!/bin/sh\necho two\n");
    expect_rerun("two\n", "late/inner has changed");

    outside.write_program("early/inner", "#!/bin/sh\necho three\n");
    expect_rerun("three\n", "early/inner");

    outside.write_program("new/inner", "#!/bin/sh\necho four\n");
    env["PATH"] = outside.path("new").string() + ':' + env["PATH"];
    expect_rerun("four\n", "new/inner");

    env["PATH"] = "/nowhere:" + env["PATH"];
    expect_reuse();
}

BOOST_AUTO_TEST_CASE(a_search_of_path_is_followed_however_its_directories_are_spelt) {
    outside.write_program("one/inner", "#!/bin/sh\necho one\n");
    outside.write_program("two/inner", "#!/bin/sh\necho two\n");
    outside.write_program("outer", "#!/bin/sh\ninner\n");

    for (const char* first : {"/run/no-such-manager/bin", "/usr//local/./bin/"}) {
        shell("rm -rf outputs");
        env["PATH"] = fmt::format("{}:{}//one:/usr/bin", first, outside.directory().string());
        start(there("outer"));

        env["PATH"] = fmt::format("{}:{}//two:/usr/bin", first, outside.directory().string());
        expect_rerun("two\n", "two/inner");
    }
}

BOOST_AUTO_TEST_CASE(a_copy_of_a_project_reruns_for_its_own_files_above_the_document) {
    write_program("first/tools/show", "#!/bin/sh\ncat \"$(realpath \"${0%/*}\")/data\"\n");
    write("first/tools/data", "one");
    define({{"a", "../tools/show > out"}});
    shell("mkdir first/study; mv flow.yaml first/study");
    run_ok({}, "first/study/flow.yaml");

    shell("cp -a first second");
    BOOST_TEST(run_ok({}, "second/study/flow.yaml").up_to_date());

    write("second/tools/data", "two");
    BOOST_TEST(run_ok({}, "second/study/flow.yaml").output("a", "out") == "two");
}

BOOST_AUTO_TEST_CASE(a_file_however_it_is_reached) {
    const std::vector<std::string> scripts = {"cat {0}/data",
                                              "{1} read {0}/data",
                                              "sh -c \"sh -c 'cat \\\"\\$0\\\"' {0}/data & wait\"",
                                              "cd {0}; cat data",
                                              "ln -s {0} link; cat link/data",
                                              "ln -s {0}/data link; cat link",
                                              "cat ../../../../../../../../../..{0}/data",
                                              "cp -r {0}/. copy; cat copy/data",
                                              "tar -C {0} -c data | tar -xO",
                                              "mkdir {0}/$$; cat {0}/$$/../data; rmdir {0}/$$",
                                              "cat /proc/self/root{0}/data",
                                              "exec 5< {0}; cat /dev/fd/5/data"};

    std::vector<Shell> nodes;
    for (const std::string& script : scripts) {
        const std::string filled = fmt::format(fmt::runtime(script), outside.directory().string(),
                                               built("bin/test_probe"));
        nodes.push_back({fmt::format("n{}", nodes.size()), "(" + filled + ") > out"});
    }
    outside.write("data", "one");
    define(nodes);
    run_ok();
    BOOST_TEST(run_ok().up_to_date());

    outside.write("data", "two");
    run_ok();

    for (const Shell& node : nodes) {
        BOOST_TEST(out(node.name) == "two", node.script);
        BOOST_TEST(contains(reasons(node.name), "data has changed"), node.script);
    }
}

BOOST_AUTO_TEST_CASE(a_link_that_is_pointed_elsewhere) {
    outside.write("v1/data", "one");
    outside.write("v2/data", "two");
    shell("ln -s v1 " + there("current"));
    start("cat " + there("current/data"));

    shell("ln -sfn v2 " + there("current"));
    expect_rerun("two", "current/data has changed");
}

BOOST_AUTO_TEST_CASE(a_link_to_a_directory_that_the_step_enters_or_opens) {
    outside.write("v1/in/one", "one\n");
    outside.write("v2/in/two", "two\n");
    shell("ln -s v1 " + there("middle") + "; ln -s middle " + there("current"));
    define({{"entered", "(cd " + there("current/in") + "; cat *) > out"},
            {"listed", "ls " + there("current/in/") + " > out"},
            {"opened", "tar -C " + there("current") + " -c in | tar -xO > out"}});
    run_ok();
    BOOST_TEST(executed() == "");

    shell("ln -sfn v2 " + there("middle"));
    run_ok();

    for (const char* node : {"entered", "listed", "opened"}) {
        BOOST_TEST(out(node) == "two\n", node);
        BOOST_TEST(contains(reasons(node), "middle was v1 and is now v2"), node);
    }
}

BOOST_AUTO_TEST_CASE(a_file_that_the_step_makes_only_when_it_is_missing) {
    start(fmt::format("mkdir -p {0}; test -f {1} || echo one > {1}; cat {1}", there("downloads"),
                      there("downloads/data")));

    shell("rm -r " + there("downloads"));
    expect_reuse();

    outside.write("downloads/data", "two\n");
    expect_rerun("two\n", "downloads/data has changed");
}

BOOST_AUTO_TEST_CASE(a_file_that_the_user_puts_into_a_directory_that_the_step_made) {
    const std::vector<std::string> scripts = {
        "mkdir -p $d; cat $d/data || true", "cat $d/data || mkdir $d",
        "mkdir -p $d; find $d -type f | xargs -r cat",
        "test -f $d/data || (mkdir -p $d; echo one > $d/data); cat $d/data",
        "test -f $d/data || (mkdir $d.part; echo one > $d.part/data; mv $d.part $d); cat $d/data"};

    std::vector<Shell> nodes;
    for (const std::string& script : scripts) {
        const std::string name = fmt::format("n{}", nodes.size());
        nodes.push_back({name, fmt::format("d={}; ({}) > out", there(name), script)});
    }
    define(nodes);
    run_ok();
    BOOST_TEST(executed() == "");

    for (const Shell& node : nodes) {
        outside.write(node.name + "/data", "two");
    }
    run_ok();

    for (const Shell& node : nodes) {
        BOOST_TEST(out(node.name) == "two", node.script);
    }
}

BOOST_AUTO_TEST_CASE(a_source_that_a_build_tool_only_examines) {
    outside.write("build.ninja", "rule copy\n command = cp $in $out\nbuild built: copy source\n");
    outside.write("source", "one");
    const std::string build = "ninja -C " + there(".") + " > /dev/null";
    shell(build);
    start(build + "; cat " + there("built"));

    outside.write("source", "two");
    run_ok();
    BOOST_TEST(out("a") == "two");
}

BOOST_AUTO_TEST_CASE(a_file_that_was_missing_and_now_exists) {
    start("cat " + there("deep/settings") + " || echo default");

    outside.write("deep/settings", "own");
    expect_rerun("own", "deep/settings was missing and now exists");
}

BOOST_AUTO_TEST_CASE(a_directory_that_was_listed_and_has_gained_a_file) {
    outside.write("a", "");
    start("ls " + there("."));

    outside.write("a", "its bytes were not read");
    expect_reuse();

    outside.write("b", "");
    expect_rerun("a\nb\n", "has gained or lost a file");

    shell("rm " + there("b") + "; mkdir " + there("b"));
    expect_rerun("a\nb\n", "has gained or lost a file");
}

BOOST_AUTO_TEST_CASE(what_changes_without_changing_results_reruns_nothing) {
    outside.write("data", "one");
    start("cat " + there("data") +
          " /proc/uptime /proc/self/stat; head -c8 /dev/urandom; id; "
          "t=$(mktemp); date > $t; cat $t; date > ~/rc; cat ~/rc; "
          "d=$(mktemp -dp /tmp); date > $d/own; cat $d/own; rm -r $d; "
          "date > " +
          there("made") + "; cat " + there("made"));

    shell("touch " + there("data") + "; rm " + there("made"));
    outside.write("unrelated", "");
    expect_reuse();

    // Installing a package rewrites these, and adds files beside those that were read.
    const std::string reads = shell("cat outputs/latest/reads/*");
    for (const char* part :
         {"ld.so.cache", "/etc/passwd", "\"/proc", "/dev/urandom", "\"listing\""}) {
        BOOST_TEST(!contains(reads, part), part);
    }
}

BOOST_AUTO_TEST_CASE(a_file_that_changes_while_the_step_runs_makes_it_uncacheable) {
    for (const char* script : {"cat $f > out; echo 1 >> $f", "echo 1 >> $f; cat $f > out"}) {
        outside.write("counter", "1");
        define({{"a", fmt::format("f={}; {}", there("counter"), script)}});

        BOOST_TEST(executed() == "a");
        BOOST_TEST(contains(reasons("a"), "counter changed while the step ran"));
        BOOST_TEST(executed() == "a");
    }
}

BOOST_AUTO_TEST_CASE(so_does_a_file_that_it_waits_for_and_then_reads) {
    define({{"a", fmt::format("until [ -s {0} ]; do touch {1}; sleep 0.01; done; cat {0} > out",
                              there("late"), there("waiting"))},
            {"writer", fmt::format("until [ -e {1} ]; do sleep 0.01; done; echo 1 | tee {0} > out",
                                   there("late"), there("waiting"))}});

    run_ok({"-j", "2"});

    BOOST_TEST(contains(reasons("a"), "late changed while the step ran"));
}

BOOST_AUTO_TEST_CASE(a_file_that_an_earlier_step_rewrites_is_checked_again) {
    // A write through the step's own link is not seen, any more than a daemon's would be.
    for (const char* place : {"$shared", "link"}) {
        outside.write("shared", "old");
        const auto with_setting = [&](const std::string& text) {
            const std::string writing =
                fmt::format("shared={}; ln -s $shared link; printf {} > {}; echo > out",
                            there("shared"), text, place);
            define({{"before", "cat " + there("shared") + " > out"},
                    {"write", writing, "", "needs: [before]"},
                    {"after", "cat " + there("shared") + " | cat > out", "", "needs: [write]"}});
            run_ok();
        };

        shell("rm -rf outputs");
        with_setting("old");
        with_setting("new");

        BOOST_TEST(out("after") == "new", place);
    }
}

BOOST_AUTO_TEST_CASE(a_step_that_takes_a_file_from_another_behind_the_document_is_not_cached) {
    define({{"leave", "echo left > ../note; cat ../note > out"},
            {"take", "cat ../note ../../nodes/leave/outputs/out > out", "", "needs: [leave]"}});

    const RunReply reply = run_ok();

    BOOST_TEST(reply.trace("leave").at("cache").at("stored") == true);
    BOOST_TEST(reply.trace("take").at("cache").at("stored") == false);
    BOOST_TEST(contains(reasons("take"), "it used ../note, which is not among its `files`"));
    BOOST_TEST(contains(reasons("take"), "../../nodes/leave/outputs/out"));
}

BOOST_AUTO_TEST_CASE(each_distinct_set_is_recorded_once_and_shown) {
    outside.write("data", "one");
    define({{"a", "cat " + there("data") + " > out", "", "each: [n]"},
            {"blind", "cat " + there("data") + " | cat > out", "", "observe: false"}},
           "axes: {n: [1, 2, 3, 4]}");

    const RunReply reply = run_ok();

    BOOST_TEST(list_directory(reply.directory / "reads").size() == 1U);
    BOOST_TEST(reply.trace("blind").at("observation").at("state") == "off");
    BOOST_TEST(
        contains(tenon({"show", "outputs/latest", "a@n=2"}).out, outside.path("data").string()));
}

BOOST_AUTO_TEST_CASE(a_run_with_nothing_to_do_checks_each_distinct_file_once) {
    outside.write("common", "");
    define({{"a", "(cd " + there(".") + "; cat common; test ! -e absent$N) > out",
             R"(env: {N: "${{ axes.n }}"})"}},
           "axes: {n: [1, 2, 3, 4]}");
    run_ok();
    run_ok();

    shell(fmt::format("strace -E {} -f -e trace=%%stat -o calls '{}' run flow.yaml", no_leak_check,
                      program_under_test().string()));

    BOOST_TEST(shell("grep -c " + there("common") + " calls") == "1\n");
}

BOOST_AUTO_TEST_CASE(threads_signals_pipes_and_daemons_behave_as_they_do_unobserved) {
    outside.write("data", "");
    define(
        {{"storm", built("bin/test_probe") + " storm " + there("data") + " > out"},
         {"children",
          "for i in $(seq 200); do cat " + there("data") + " & done; wait; echo waited > out"},
         {"pipe", "mkfifo pipe; echo through > pipe & cat pipe > out"},
         {"stopped", "sleep 60 & kill -STOP $!; kill -CONT $!; kill $!; wait $! || echo $? > out"},
         {"daemon", "(setsid sleep 60 & echo $! > " + quoted("pid") + "); echo left > out"}});

    run_ok();

    BOOST_TEST(out("storm") == "0\n");
    BOOST_TEST(out("children") == "waited\n");
    BOOST_TEST(out("pipe") == "through\n");
    BOOST_TEST(out("stopped") == "143\n");
    BOOST_TEST(!is_alive("pid"));
}

BOOST_AUTO_TEST_CASE(mpirun_and_xvfb_run_work_and_are_reused) {
    outside.write("data", "one\n");
    start("mpirun --allow-run-as-root --oversubscribe --mca oob_tcp_if_include lo -n 2 cat " +
          there("data") +
          "; "
          "xvfb-run -a cat " +
          there("data"));
    BOOST_TEST(out("a") == "one\none\none\n");
    expect_reuse();

    outside.write("data", "two\n");
    expect_rerun("two\ntwo\ntwo\n", "data has changed");
}

BOOST_AUTO_TEST_CASE(it_works_as_an_ordinary_user) {
    outside.write("data", "one");
    define({{"a", "cat " + there("data") + " > out"}});

    // The build may lie where that user cannot go.
    const std::string build = quoted(build_directory());
    shell(
        fmt::format("mkdir -p prefix/lib/tenon/plugins; cp -r {0}/bin {0}/libexec prefix; "
                    "cp {0}/lib/tenon/plugins/command.so prefix/lib/tenon/plugins; "
                    "chmod -R a+rwX . {1}",
                    build, there(".")));
    const std::string run =
        std::string(::geteuid() == 0 ? "setpriv --reuid=65534 --regid=65534 --clear-groups " : "") +
        "env -i PATH=/usr/bin:/bin prefix/bin/tenon run flow.yaml";

    shell(run);
    BOOST_TEST(contains(shell(run), "up to date"));

    outside.write("data", "two");
    shell(run);
    BOOST_TEST(out("a") == "two");
}

BOOST_AUTO_TEST_CASE(where_the_kernel_refuses_the_run_goes_on_says_so_once_and_records_it) {
    define({{"a", "echo > out", "", "each: [n]"}}, "axes: {n: [1, 2, 3]}");
    const std::string refused = built("bin/test_probe") + " refuse '" +
                                invocation({}).argv.front() + "' run flow.yaml 2>&1";

    BOOST_TEST(shell(refused + " | grep -c 'cannot be observed'") == "1\n");
    BOOST_TEST(contains(read("outputs/latest/nodes/a@n=1/trace.json"), R"("state": "refused")"));
    require_verifies(path("outputs/latest"));
    BOOST_TEST(contains(shell(refused), "up to date"));

    BOOST_TEST(run_ok().count("succeeded") == 3);
    BOOST_TEST(contains(reasons("a@n=1"), "without observing"));
}

BOOST_AUTO_TEST_SUITE_END()
