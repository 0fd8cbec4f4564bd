#include "command_project.hpp"

using namespace tenon;
using namespace tenon::test;

BOOST_AUTO_TEST_SUITE(program_tests)

BOOST_FIXTURE_TEST_CASE(bad_usage_names_the_word_and_exits_with_two, CommandProject) {
    const std::vector<std::pair<std::vector<std::string>, std::string>> calls = {
        {{}, "2 BAD_USAGE: 'tenon COMMAND' needs a command"},
        {{"verfy"}, "2 BAD_USAGE: there is no command 'verfy' (did you mean 'verify'?)"},
        {{"cache"}, "needs a command (expected one of stats, verify, prune;"},
        {{"cache", "prun"}, "there is no command 'cache prun' (did you mean 'prune'?)"},
        {{"verify"}, "2 BAD_USAGE: RUN is required (see 'tenon verify --help')"},
        {{"verify", "a", "b"}, "2 BAD_USAGE: unexpected argument 'b'"},
        {{"verify", "--strikt"}, "'verify' has no option '--strikt' (did you mean '--strict'?)"},
        {{"verify", "a", "--sources"}, "2 BAD_USAGE: --sources needs a value"},
        {{"verify", "a", "--sources", "b"}, "2 BAD_USAGE: --sources: b is not a directory"},
        {{"verify", "nowhere"}, "2 NOT_A_RUN: nowhere does not exist"},
        {{"show", "."}, "2 NOT_A_RUN: . is not a run"},
        {{"run", "flow.yaml", "-j", "0"}, "--jobs takes a whole number from 1, not '0'"},
        {{"run", "flow.yaml", "-j", "2x"}, "--jobs takes a whole number from 1, not '2x'"},
        {{"run", "flow.yaml", "--cache", "of"}, "--cache cannot be 'of' (did you mean 'off'?)"},
        {{"run", "flow.yaml", "-o", "a", "-o", "b"},
         "2 BAD_USAGE: --output is given more than once"},
        {{"run", "flow.yaml", "-o", ""}, "2 BAD_USAGE: --output is empty"},
        {{"run", "--cache-dir=", "flow.yaml"}, "2 BAD_USAGE: --cache-dir is empty"},
        {{"schema", "tenon.command/1", "--bundle", ""}, "2 BAD_USAGE: --bundle is empty"},
        {{"store", "rebuild-index", ""}, "2 BAD_USAGE: ROOT is empty"},
        {{"remove", "a", ""}, "2 BAD_USAGE: unexpected argument ''"},
        {{"replay", "a", "-o", "--dry-run"}, "--output needs a value, but the option --dry-run"},
        {{"run", "flow.yaml", "--resource", "memory=\xff"}, "' is not an amount of memory"},
        {{"runs", "nowhere"}, "2 BAD_USAGE: nowhere does not exist"},
        {{"cache", "prune", "--max-size", "big"}, "2 BAD_USAGE: --max-size: "},
        {{"cache", "prune", "--older-than", "1y"}, "2 BAD_USAGE: --older-than: "},
        {{"describe", "command"},
         "2 UNKNOWN_ROUTE: no plugin offers the route 'command' (did you mean 'tenon.command/1'?)"},
    };

    for (const auto& [arguments, expected] : calls) {
        BOOST_TEST(contains(refusal(arguments), expected));

        const Finished plain = tenon(arguments);
        BOOST_TEST(plain.status == 2);
        BOOST_TEST(plain.out == "");
        BOOST_TEST(plain.err.starts_with("error: "), plain.err);
    }
    BOOST_TEST(shell("ls -A") == "flow.yaml\n");
}

BOOST_FIXTURE_TEST_CASE(it_tells_its_version, CommandProject) {
    BOOST_TEST(text({"--version"}).starts_with("tenon "));
    BOOST_TEST(part({"--version"}, "/name") == "\"tenon\"");
}

BOOST_FIXTURE_TEST_CASE(json_may_stand_anywhere_before_a_double_dash, CommandProject) {
    const std::string reply = text({"cache", "stats", "--json"});
    BOOST_TEST(text({"--json", "cache", "stats"}) == reply);
    BOOST_TEST(text({"cache", "--json", "stats"}) == reply);
    BOOST_TEST(contains(tenon({"verify", "--", "--json"}).err, "--json does not exist"));
}

BOOST_FIXTURE_TEST_CASE(a_repeatable_option_takes_one_value_as_it_is_typed, CommandProject) {
    text({"run", "--set", "limit=0", "--set", "unit=[a, b]", "flow.yaml"});
    BOOST_TEST(text({"logs", "outputs/latest", "square@side=1"}) == "side 1 [a, b]\n");
    BOOST_TEST(contains(refusal({"remove", "[a,b]"}), "[a,b] does not exist"));
}

BOOST_FIXTURE_TEST_CASE(a_fault_shows_its_line_with_a_caret, CommandProject) {
    write("flow.yaml", "{version: tenon.command/1, shell: \"é\",\tstdni: x}\n");

    const std::string shown = tenon({"plan", "flow.yaml"}).err;
    BOOST_TEST(shown.starts_with("flow.yaml:1:40: error: "), shown);
    BOOST_TEST(contains(shown,
                        "[UNKNOWN_KEY]\n"
                        "  1 | {version: tenon.command/1, shell: \"é\",\tstdni: x}\n"
                        "    |                                       \t^\n"));
    BOOST_TEST(contains(shown, "  hint: did you mean 'stdin'?\n"));
}

BOOST_FIXTURE_TEST_CASE(control_characters_cannot_steer_the_terminal, CommandProject) {
    BOOST_TEST(contains(tenon({"verify", "a\x1b[2J\xc2\x9b\xff"}).err,
                        "a\\x1b[2J\\u009b\xef\xbf\xbd does not exist"));
}

BOOST_FIXTURE_TEST_CASE(a_terminal_gets_a_bar_and_colour_unless_it_is_unwanted, CommandProject) {
    env["TERM"] = "xterm";
    env["NO_COLOR"] = "";
    BOOST_TEST(contains(on_a_terminal("run flow.yaml"), "\x1b[1;31mfailed\x1b[0m square@side=3"));

    // The step lasts until the bar names it.
    write("flow.yaml", R"(version: tenon.workflow/1
nodes:
  slow:
    route: tenon.command/1
    pass_env: [SCREEN]
    timeout: 30s
    with: {shell: until grep -q running "$SCREEN"; do sleep 0.02; done; exit 1}
)");
    write("screen", "");
    env["SCREEN"] = path("screen").string();
    env["NO_COLOR"] = "1";
    const std::string plain = on_a_terminal("run flow.yaml");
    BOOST_TEST(contains(plain, "\r\x1b[K[                    ] 0/1"));
    BOOST_TEST(contains(plain, "1 running: slow"));
    BOOST_TEST(plain.find("\x1b[0m") == std::string::npos, plain);
}

BOOST_FIXTURE_TEST_CASE(a_terminal_gets_a_logs_lines_but_not_its_escapes, CommandProject) {
    write("flow.yaml", R"({version: tenon.command/1, argv: [printf, 'a\r\n\033[2Jb\rc\n']})");
    run_ok();

    BOOST_TEST(on_a_terminal("logs outputs/latest command") == "a\r\n\\x1b[2Jb\\x0dc\r\n");
}

BOOST_FIXTURE_TEST_CASE(a_run_ends_well_with_closed_streams_or_a_closed_pipe, CommandProject) {
    const std::string run = "\"$TENON\" run flow.yaml --set limit=0 --cache off ";

    shell(run + "<&- >&- 2>&-");
    require_verifies("outputs/latest");

    // The reader has gone before the program starts.
    shell("exec 3> >(true); wait $!; " + run + "-o piped >&3 2>&3");
    require_verifies("piped/latest");
    BOOST_TEST(shell("exec 3> >(true); wait $!; \"$TENON\" show piped/latest 2>&1 >&3") == "");
}

BOOST_FIXTURE_TEST_CASE(a_non_blocking_pipe_gets_all_of_a_long_log, CommandProject) {
    write("flow.yaml", "version: tenon.command/1\nargv: [head, -c, 3000000, /dev/zero]\n");
    run_ok();

    write("start.py",
          "import os, sys\nos.set_blocking(1, False)\nos.execv(sys.argv[1], sys.argv[1:])");
    BOOST_TEST(shell(std::string(system_python) +
                     " start.py \"$TENON\" logs outputs/latest command | wc -c") == "3000000\n");
}

BOOST_FIXTURE_TEST_CASE(results_that_cannot_be_written_are_a_failure, CommandProject) {
    const auto said_by = [&](const std::string& words) {
        return shell("\"$TENON\" " + words + " 2>&1 >/dev/full || echo exit $?");
    };

    for (const char* words : {"routes --json", "plan flow.yaml", "run flow.yaml --set limit=0"}) {
        BOOST_TEST(contains(said_by(words),
                            "standard output: No space left on device [IO_ERROR]\nexit 1\n"));
    }
    BOOST_TEST(contains(said_by("run absent.yaml --json"), "absent.yaml does not exist"));
    BOOST_TEST(contains(said_by("run absent.yaml --json"), "exit 2\n"));
}

BOOST_AUTO_TEST_SUITE_END()
