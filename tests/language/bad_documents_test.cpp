#include <span>

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>

#include "tenon/sdk/directory.hpp"
#include "tenon/support/checks.hpp"
#include "tenon/support/project.hpp"

using namespace tenon;
using namespace tenon::test;

namespace {

constexpr std::string_view sound_document = R"(version: tenon.workflow/1
axes:
  n: [1, 2]
nodes:
  first:
    route: tenon.command/1
    timeout: 1m
    with:
      files: {in: input.txt}
      env: {N: "${{ axes.n }}"}
      shell: cp in out
      outputs: {copy: out}
  second:
    route: "tenon.command/1"
    needs: []
    with:
      files: {in: "${{ nodes.first.outputs.copy }}"}
      argv: [cat, in]
  third:
    route: tenon.table/1
    with: {rows: [{n: "${{ 6 / axes.n }}"}]}
)";

struct Slip {
    std::string right;
    std::string wrong;
    std::string code;
    int line = 0;
    int column = 0;
    std::string hint;
};

/// Each is on a line of its own, and hides no other.
const std::vector<Slip> independent_slips = {
    {"timeout", "timeuot", "UNKNOWN_KEY", 7, 5, "did you mean 'timeout'?"},
    {"input.txt", "imput.txt", "MISSING_FILE", 9, 19, "did you mean 'input.txt'?"},
    {"axes.n }}\"}\n", "axes.m }}\"}\n", "UNKNOWN_NAME", 10, 26, "n"},
    {"cp in out", "cp in ${{ axes.n }}", "INVALID_EXPRESSION", 11, 20, "through `env`"},
    {"needs: []", "needs: [second]", "CYCLE", 15, 13, "nothing can use itself"},
    {"[cat, in]", "cat in", "WRONG_TYPE", 18, 13, "The program and its arguments"},
    {"tenon.table/1", "tenon.tabel/1", "UNKNOWN_ROUTE", 20, 12, "did you mean 'tenon.table/1'?"},
};

const std::vector<Slip> other_slips = {
    {"workflow/1", "workflow/2", "UNKNOWN_ROUTE", 1, 10, "did you mean 'tenon.workflow/1'?"},
    {"[1, 2]", "[1, 0]", "INVALID_VALUE", 21, 28, "keep zero out"},
    {"[1, 2]", "{from: 1, to: 1e9, step: 1}", "LIMIT_EXCEEDED", 3, 6, "fewer values"},
    {"[1, 2]", "!!set [1, 2]", "INVALID_YAML", 3, 6, ""},
    {"timeout: 1m", "needs: second", "CYCLE", 17, 19, "remove one"},
    {"timeout: 1m", "route: tenon.command/1", "DUPLICATE_KEY", 7, 5, ""},
    {"\"${{ axes.n }}\"", "${{ axes.n }}", "INVALID_YAML", 10, 16, "\"${{ axes.n }}\""},
    {"outputs: {", "ouputs: {", "UNKNOWN_KEY", 12, 7, "did you mean 'outputs'?"},
    {"{copy: out}", "{copy: ../out}", "INVALID_VALUE", 12, 23, "without '..'"},
    {"outputs.copy", "outputs.cpy", "UNKNOWN_OUTPUT", 17, 24, "did you mean 'copy'?"},
};

/// Runs the document with these slips, which must be its faults.
void expect_refusal(std::span<const Slip> slips, const std::string& command) {
    std::string document(sound_document);
    for (const Slip& slip : slips) {
        boost::replace_first(document, slip.right, slip.wrong);
    }

    const Project project;
    project.write("input.txt", "");
    project.write("flow.yaml", document);
    const RunReply run = to_run_reply(project.tenon({command, "flow.yaml", "--json"}));

    BOOST_TEST_INFO_SCOPE(run.out);
    BOOST_TEST(run.status == 2);
    BOOST_TEST(list_directory(project.directory()).size() == 2U);
    BOOST_TEST_REQUIRE(run.reply.at("faults").as_array().size() == slips.size());
    for (std::size_t index = 0; index < slips.size(); ++index) {
        const Fault fault = run.fault(index);
        BOOST_TEST(fault.code == slips[index].code);
        BOOST_TEST(fault.file == "flow.yaml");
        BOOST_TEST(fault.line == slips[index].line);
        BOOST_TEST(fault.column == slips[index].column);
        BOOST_TEST(contains(fault.hint, slips[index].hint));
    }
}

}  // namespace

BOOST_AUTO_TEST_SUITE(bad_documents_tests)

BOOST_AUTO_TEST_CASE(the_document_without_a_slip_runs) {
    const Project project;
    project.write("input.txt", "");
    project.write("flow.yaml", sound_document);
    BOOST_TEST(project.run_ok().count("succeeded") == 6);
}

BOOST_AUTO_TEST_CASE(each_slip_gives_its_place_and_a_hint_and_creates_nothing) {
    for (const std::vector<Slip>* slips : {&independent_slips, &other_slips}) {
        for (const Slip& slip : *slips) {
            expect_refusal({&slip, 1}, "run");
        }
    }
}

BOOST_AUTO_TEST_CASE(run_and_plan_report_all_slips_at_once) {
    expect_refusal(independent_slips, "run");
    expect_refusal(independent_slips, "plan");
}

BOOST_AUTO_TEST_CASE(a_person_sees_the_line_with_a_caret_on_standard_error) {
    const Project project;
    project.write("flow.yaml",
                  "version: tenon.command/1\nenv: {É: 1, B: \"${{ axes.x }}\"}\nshell: ls\n");
    const Finished refused = project.tenon({"run", "flow.yaml"});

    BOOST_TEST(refused.out.empty());
    BOOST_TEST(contains(refused.err, "flow.yaml:2:26"));

    const std::size_t line = refused.err.rfind("env: {É");
    const std::size_t margin = line - refused.err.rfind('\n', line);
    const std::size_t caret = refused.err.find('^', line);
    BOOST_TEST(caret - refused.err.rfind('\n', caret) == margin + 25, refused.err);
}

BOOST_AUTO_TEST_CASE(a_fault_far_into_one_text_is_placed_at_the_start_of_that_text) {
    const Project project;
    const std::string padding(10'000, '.');
    project.write("flow.yaml", "version: tenon.command/1\nshell: ls\nenv:\n  A: a${{ near }}" +
                                   padding + "${{ far }}\n");
    const Finished refused = project.tenon({"plan", "flow.yaml"});

    BOOST_TEST(contains(refused.err, "flow.yaml:4:11: error: 'near' names nothing"));
    BOOST_TEST(contains(refused.err, "flow.yaml:4:6: error: 'far' names nothing"));
}

BOOST_AUTO_TEST_SUITE_END()
