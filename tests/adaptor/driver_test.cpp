#include "tenon/sdk/adaptor/driver.hpp"

#include <set>

#include <fmt/ranges.h>

#include "tenon/sdk/adaptor/python_imports.hpp"
#include "tenon/support/checks.hpp"
#include "tenon/support/process.hpp"
#include "tenon/support/scratch.hpp"

namespace tenon::test {
namespace {

constexpr const char* script_driver = R"(from tenon_script import run_script
def main(request, report):
    run_script("model.py", request["parameters"], report.values)
)";

/// Runs the script as a step would. Gives its values as JSON, or else why it failed.
std::string outcome_of(const std::string& script, const std::string& parameters) {
    const Scratch step;
    const Plan plan = python_driver_plan({{"parameters", parse_json(parameters)}},
                                         {{"tenon_main.py", script_driver}});
    for (const auto& [name, text] : plan.files) {
        step.write(name, text);
    }
    step.write("model.py", script);
    step.write("helper.py", "def fail():\n    return 1 / 0");

    const Finished finished = run_program({{system_python, python_driver_start}, step.directory()});
    CheckRequest request{.stdout_log = step.write("out", finished.out),
                         .stderr_log = step.write("err", finished.err)};
    if (step.exists(driver_report_file)) {
        request.outputs = {
            {driver_report_output, driver_report_file, step.path(driver_report_file)}};
    }

    const Verdict verdict = judge_driver_report(request);
    return verdict.checks.at(0).passed ? compact_json(verdict.values)
                                       : diagnose_driver(request).message;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(driver_tests)

BOOST_AUTO_TEST_CASE(a_script_gives_its_values_or_the_cause_of_its_failure) {
    struct Case {
        std::string script;
        std::string parameters;
        std::string outcome;
    };

    const std::string hidden =
        "model.py reads 'a' from a `parameters` of its own, which hides the step's; remove that "
        "assignment";
    const std::vector<Case> cases = {
        {"values['a'] = parameters['a']", R"({"a": "'\"\n$x é"})", R"({"a":"'\"\n$x é"})"},
        {"a: float = 1.5\nvalues = {'a': str(a)}", R"({"a": 2})", R"({"a":"2.0"})"},
        {"a = 1\na = 2\nb = a * 2\nvalues['b'] = b", R"({"a": 5})", R"({"b":10})"},
        {"values.update(**parameters)", R"({"a": 1})", R"({"a":1})"},
        {"if False:\n    parameters.get('a')", R"({"a": 1})", "{}"},
        {"import os, sys\nos.chdir('/')\nvalues['a'] = (1, None)\nsys.exit()", "{}",
         R"({"a":[1,null]})"},
        {"width = 1", R"({"widht": 2})",
         "model.py has no parameter 'widht'; did you mean 'width'?"},
        {"parameters = {'a': 1}\nparameters['a']", R"({"a": 2})", hidden},
        {"def f():\n    parameters = {'a': 1}\n    parameters['a']\nf()", R"({"a": 2})", hidden},
        {"parameters = {'a': 1, **parameters}\nvalues['a'] = parameters['a']", R"({"a": 2})",
         R"({"a":2})"},
        {"b = 1 + 1", R"({"b": 2})", "model.py has no parameter 'b'"},
        {"import helper\nhelper.fail()", "{}", "helper.py:2: ZeroDivisionError: division by zero"},
        {"\nx = = 1", "{}", "SyntaxError: invalid syntax (model.py, line 2)"},
        {"raise SystemExit('no mesh')", "{}", "model.py:1: the script exited with: no mesh"},
        {"values['a'] = {'b': 1e999}", "{}", "the value 'a.b' is inf, not a finite number"},
        {"import os\nprint('bye', flush=True)\nos._exit(0)", "{}",
         "the application stopped before the work was done, after saying: bye"},
    };
    for (const Case& each : cases) {
        BOOST_TEST(outcome_of(each.script, each.parameters) == each.outcome);
    }
}

BOOST_AUTO_TEST_CASE(a_report_without_its_completion_mark_is_a_failure) {
    const Scratch step;
    for (const char* text : {"", "[]", R"({"values": {"a": 1}})", R"({"complete": tr)"}) {
        BOOST_TEST(contains(read_driver_report(step.write("report", text)).error, "report"));
    }
}

BOOST_AUTO_TEST_CASE(the_modules_beside_a_script_are_found) {
    const Scratch folder;
    const Path script = folder.write("model.py",
                                     "import os, one as unused  # import unused\n"
                                     "if True: from pack import (\n  two,\n)\n");
    for (const char* name : {"one.py", "unused.py", "pack/__init__.py", "pack/three.py"}) {
        folder.write(name, "import one");
    }
    folder.write("pack/two.py", "from .three import *");

    const FoundSources found = python_script_sources(
        {.parameters = {{"script", "model.py"}}, .inputs = {{"model.py", script, "model.py"}}});

    std::set<std::string> names;
    for (const FoundSource& source : found.sources) {
        names.insert(source.name);
    }
    BOOST_TEST(fmt::to_string(fmt::join(names, " ")) ==
               "one.py pack/__init__.py pack/three.py pack/two.py");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace tenon::test
