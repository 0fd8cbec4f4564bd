#include <cmath>
#include <numbers>

#include "tenon/sdk/adaptor/formats/picture.hpp"
#include "tenon/support/adaptor_checks.hpp"

using namespace tenon;
using namespace tenon::test;

BOOST_AUTO_TEST_SUITE(octave_tests)

namespace {

struct Octave : AdaptorProject {
    Octave() : AdaptorProject("octave") {}

    /// Runs model.m, and gives its values as JSON.
    std::string values(const std::string& fields) const {
        describe("script: model.m\n" + fields);
        return compact_json(values_of(run_ok(), "octave"));
    }
};

BadCase bad_octave_script(const std::string& script, const std::string& message,
                          const std::string& fields = "") {
    return {"script: model.m\n" + fields, {{"model.m", script}}, message};
}

}  // namespace

BOOST_FIXTURE_TEST_CASE(the_example_has_the_overshoot_of_theory, Octave) {
    const RunReply run = run_example();

    BOOST_TEST(rows_of(run).size() == 2);
    for (const json::value& row : rows_of(run)) {
        const double damping = row.at("damping").to_number<double>();
        const double decay = std::numbers::pi * damping / std::sqrt(1 - damping * damping);
        BOOST_TEST(is_close(row.at("octave.overshoot"), std::exp(-decay), 1e-4));
    }
    check_second_run_executes_nothing("example.yaml");
    check_damage_fails(run, "octave@damping=0.2", "report.json");

    write("flow.yaml", read("example.yaml"));
    check_missing_application("octave");
    check_export_verifies_alone(run);
}

BOOST_FIXTURE_TEST_CASE(data_goes_in_and_comes_back_exactly, Octave) {
    const std::string data =
        R"json({"text":"\n'); exit(3); % \" \\ é","empty":"","tiny":1.2345678901234568e-300,)json"
        R"json("truth":[true,false],"row":[1,2.5],"matrix":[[1,2],[3,4]],"none":[],)json"
        R"json("mixed":[1,"a",[1,2]],"rows":[{"a":1,"b c":"x"},{"a":2,"b c":"y"}]})json";
    write("model.m", "shapes = [size(data.row), data.matrix(1, 2), data.rows(2).a];");

    BOOST_TEST(values("parameters: {data: " + data + "}\nvalues: [data, shapes]") ==
               R"({"data":)" + data + R"(,"shapes":[1,2,2,2]})");
}

BOOST_FIXTURE_TEST_CASE(a_parameter_holds_when_it_is_first_read, Octave) {
    write("defaults.m", "d = 0;\nderived = d * 10;\n");
    write("model.m", R"(clear all; close all
%{
if this were code
%}
a = 0; [b, other] = deal(0, 0);
if !exist("c", "var"), c = 0; end
defaults
function y = twice(a), y = 2 * a(end); end
label = 'it''s % text'; e = 0; f = 0; g = 0;
if false, disp(e); elseif e == 5, branch = 1; else branch = 0; end
for step = 1:2
  f = f + 1;
end
switch 7
  case g
    matched = 1;
end
a = a' * 100;
seen = [a, twice(b), c, derived, branch, ...
        f, matched];
pause
exit(0)
seen = 0;
)");

    BOOST_TEST(values("parameters: {a: 1, b: 2, c: 3, d: 4, e: 5, f: 6, g: 7}\nvalues: [seen]") ==
               R"({"seen":[100,4,3,40,1,8,1]})");
}

BOOST_FIXTURE_TEST_CASE(a_global_holds_its_parameter_when_a_function_first_reads_it, Octave) {
    write("restart.m", "function restart()\n  global b\n  b = 0;\n");
    write("far.m", "function y = far()\n  global b\n  b = b + 1;\n  y = b;\n");
    write("model.m", R"(global a b
function y = near(), global a; y = a; end
a = 0; restart();
seen = [near(), far(), far()];
disp(a)
)");

    BOOST_TEST(values("parameters: {a: 1, b: 2}\nvalues: [seen]\nwarnings: fail") ==
               R"({"seen":[1,3,4]})");
}

BOOST_FIXTURE_TEST_CASE(a_function_is_called_and_an_edit_of_what_it_uses_reruns_it, Octave) {
    write("model.m", R"(function [total, unused] = model(x, y, z = 100)
  addpath("lib");
  total = x - y + z + near() + far() + tools.packaged() + load(fullfile("data", "n.txt"));
end)");
    write("near.m", "function n = near(), n = 1000; end");
    write("lib/far.m", "function n = far(), n = 10000; end");
    write("+tools/packaged.m", "function n = packaged(), n = 100000; end");
    write("data/n.txt", "0.5\n");

    const std::string fields = "parameters: {y: 1, x: 3}\nvalues: [total]";
    BOOST_TEST(values(fields) == R"({"total":111102.5})");

    edit("lib/far.m", "10000", "20000");
    BOOST_TEST(values(fields) == R"({"total":121102.5})");
}

BOOST_FIXTURE_TEST_CASE(plots_and_seeded_files_have_the_same_bytes_every_time, Octave) {
    write("model.m", "x = randn(1, 5); plot(x); save x.txt x");
    describe("script: model.m\nseed: 1\nplots: [walk]\nplot_size: [320, 200]\noutputs: {x: x.txt}");
    const RunReply run = run_ok();

    BOOST_TEST(read_png_size(run.output("octave", "walk.png")).width == 320);
    check_damage_fails(run, "octave", "walk");
    check_same_outputs(run, run_ok({"--cache", "off"}));
}

BOOST_FIXTURE_TEST_CASE(a_parameter_that_would_have_no_effect_is_refused, Octave) {
    const std::string function = "function y = model(a, b)\n  y = a;\nend";

    check_refused({
        bad_octave_script("mass = 1; y = mass;", "did you mean 'mass'?", "parameters: {mas: 1}"),
        bad_octave_script("k = 1; % k\ny = s.k;", "has no parameter 'k'", "parameters: {k: 1}"),
        bad_octave_script("for i = 1:2, k = 1; y = k; end", "no parameter 'k'",
                          "parameters: {k: 1}"),
        bad_octave_script("for k = 1:2, y = k; end", "no parameter 'k'", "parameters: {k: 1}"),
        bad_octave_script(function, "has no parameter 'y'", "parameters: {y: 1}"),
        bad_octave_script(function, "argument 'a' is missing", "parameters: {b: 1}"),
        bad_octave_script(function, "has no result 'z'", "values: [z]"),
    });
}

BOOST_FIXTURE_TEST_CASE(a_failure_is_told_in_octaves_words, Octave) {
    check_failed({
        bad_octave_script("x = k;\ny = nothing;", "model.m:2: 'nothing' undefined",
                          "parameters: {k: 1}"),
        bad_octave_script("x = (1;", "parse error"),
        bad_octave_script("exit(3)", "exited with status 3"),
        bad_octave_script("keyboard", "nobody to type"),
        bad_octave_script("x.y = 0 / 0;", "the value 'x.y' is NaN", "values: [x]"),
        bad_octave_script("x = 1;", "leaves no variable 'pi'", "values: [pi]"),
        bad_octave_script("x = inv([1 1; 1 1]);", "singular", "warnings: fail"),
        bad_octave_script("x = 1;", "the script drew 0", "plots: [a]"),
        {"script: model.m\noutputs: {x: x.txt}",
         {{"model.m", "name = 'x.txt';"}, {"x.txt", "from an earlier day"}},
         "did not leave x.txt"},
    });
}

BOOST_FIXTURE_TEST_CASE(a_script_in_a_folder_that_is_used_in_place_is_never_edited, Octave) {
    check_failed({{"script: model.m\nparameters: {k: 2}\nfiles: {lib: {path: lib, retain: false}}",
                   {{"model.m", "source('lib/own.m');"}, {"lib/own.m", "k = 1;\ny = k;\n"}},
                   "its folder is used in place"}});

    BOOST_TEST(read("lib/own.m") == "k = 1;\ny = k;\n");
}

BOOST_FIXTURE_TEST_CASE(a_plot_without_a_toolkit_names_the_packages, Octave) {
    const std::string plain_octave = shell("command -v octave-cli | tr -d '\\n'");
    env["TENON_OCTAVE"] =
        write_program("octave", "#!/bin/sh\nPATH=/nowhere OCTAVE_EXEC_PATH=/nowhere exec " +
                                    plain_octave + " \"$@\"\n")
            .string();

    check_failed({bad_octave_script("plot(1:3)", "no graphics toolkits are available! Install")});
}

BOOST_AUTO_TEST_SUITE_END()
