#include "study.hpp"

using namespace tenon;
using namespace tenon::test;

namespace {

/// A study beside parts/beam.yaml, whose `solve` fails for a load of 0.
struct NestingStudy : Study {
    NestingStudy() {
        write("parts/beam.inp", "");
        write("own.inp", "");
        write("parts/beam.yaml", R"(version: tenon.workflow/1
inputs:
  load: {type: number}
  deck: {type: file, default: beam.inp}
axes: {size: [1, 2]}
nodes:
  solve:
    route: echo/1
    with:
      deck: ${{ inputs.deck }}
      v: ${{ inputs.load * axes.size }}
      fail: ${{ inputs.load == 0 }}
      make: [field]
values:
  worst: ${{ max(all(nodes.solve.values.v)) }}
outputs:
  finest: ${{ all(nodes.solve.outputs.field)[0] }}
)");
    }
};

}  // namespace

BOOST_AUTO_TEST_SUITE(nested_tests)

BOOST_AUTO_TEST_CASE(a_gather_inside_covers_the_inner_axes_and_keeps_the_outer_ones) {
    NestingStudy().expect({{R"(
axes: {load: [5, 0]}
nodes:
  beam: {workflow: parts/beam.yaml, with: {load: "${{ axes.load }}"}}
  use:
    route: echo/1
    with: {v: "${{ nodes.beam.values.worst }}", deck: "${{ nodes.beam.outputs.finest }}"}
  sum: {route: echo/1, with: {v: "${{ ok(nodes.beam.values.worst) }}"}})",
                            R"(
beam.solve@load=5,beam.size=1 v=5 beam.inp<parts/beam.inp
beam.solve@load=5,beam.size=2 v=10 beam.inp<parts/beam.inp
beam.solve@load=0,beam.size=1 beam.inp<parts/beam.inp failed
beam.solve@load=0,beam.size=2 beam.inp<parts/beam.inp failed
beam@load=5 worst=10
beam@load=0 failed: beam.solve@load=0,beam.size=1 failed
use@load=5 v=10 field.dat<beam.solve@load=5,beam.size=1/field
use@load=0 skipped: beam@load=0 failed
sum v=[10])"}});
}

BOOST_AUTO_TEST_CASE(an_input_takes_the_results_of_other_nodes_and_paths_from_the_outer_document) {
    NestingStudy().expect({{R"(
nodes:
  one: {workflow: parts/beam.yaml, with: {load: 1, deck: own.inp}}
  two:
    workflow: parts/beam.yaml
    with: {load: "${{ nodes.one.values.worst }}", deck: "${{ nodes.one.outputs.finest }}"}
    require: values.worst < 4)",
                            R"(
one.solve@one.size=1 v=1 own.inp<own.inp
one.solve@one.size=2 v=2 own.inp<own.inp
one worst=2
two.solve@two.size=1 v=2 field.dat<one.solve@one.size=1/field
two.solve@two.size=2 v=4 field.dat<one.solve@one.size=1/field
two worst=4 failed: the requirement values.worst < 4 is not met: values.worst is 4)"}});
}

BOOST_AUTO_TEST_CASE(the_keys_of_the_holder_reach_the_nodes_inside_at_any_depth) {
    Study study;
    study.write("a/b/leaf.yaml", R"(version: tenon.workflow/1
nodes: {n: {route: echo/1, retries: 2, with: {v: 1}}}
values: {v: "${{ nodes.n.values.v }}"})");
    study.write("a/middle.yaml", R"(version: tenon.workflow/1
nodes: {leaf: {workflow: b/leaf.yaml}}
values: {v: "${{ nodes.leaf.values.v + 1 }}"})");

    study.expect({{R"(
axes: {trial: [1, 2]}
nodes:
  top: {workflow: a/middle.yaml, each: trial, if: axes.trial == 1, retries: 5, timeout: 2s}
  join: {route: echo/1, with: {v: "${{ nodes.top.values.v ?? 0 }}"}})",
                   R"(
top.leaf.n@trial=1 v=1
top.leaf.n@trial=2 left out
top.leaf@trial=1 v=1
top.leaf@trial=2 left out
top@trial=1 v=2
top@trial=2 left out
join@trial=1 v=2
join@trial=2 v=0)"}});

    const workflow::Step& step = study.step("top.leaf.n@trial=1");
    BOOST_TEST(step.policy.retries.count == 2);
    BOOST_TEST(step.policy.timeout->count() == 2000);
    BOOST_TEST(compact_json(step.each) == R"({"trial":1})");
    BOOST_TEST(study.workflow().nodes().at(0).directory == "a/b");
    BOOST_TEST(study.graph().files_read().size() == 2U);
}

BOOST_AUTO_TEST_CASE(a_wrong_use_is_placed_in_the_outer_document) {
    NestingStudy study;
    study.write("single.yaml", "version: echo/1\n");
    std::vector<Mistake> mistakes = {
        {"{workflow: »parts/baem.yaml}", "MISSING_FILE", "", "did you mean 'beam.yaml'?"},
        {"{workflow: »single.yaml}", "INVALID_VALUE", "is not a workflow", ""},
        {"{workflow: »flow.yaml}", "CYCLE", "a workflow nests itself", ""},
        {"{workflow: parts/beam.yaml, »with: {}}", "MISSING_KEY", "needs the input 'load'", ""},
        {"{workflow: parts/beam.yaml, with: {load: 1, »dek: a}}", "UNKNOWN_KEY", "", "'deck'?"},
        {"{workflow: parts/beam.yaml, with: {load: »heavy}}", "WRONG_TYPE", "input 'load'", ""},
        {"{workflow: parts/beam.yaml, with: {load: »'${{ [] }}'}}", "WRONG_TYPE", "'load'", ""},
        {"{workflow: parts/beam.yaml, with: {load: 1}}\n"
         "  b: {route: echo/1, if: nodes.a.values.»wurst > 1}",
         "UNKNOWN_NAME", "node 'a' has no value 'wurst'", "did you mean 'worst'?"},
    };
    for (Mistake& mistake : mistakes) {
        mistake.document = "nodes:\n  a: " + mistake.document;
    }
    study.expect_refused(mistakes);
}

BOOST_AUTO_TEST_CASE(a_fault_inside_is_placed_there_once_and_sees_no_outer_name) {
    Study study;
    study.write("inner.yaml",
                "version: tenon.workflow/1\nnodes:\n  n: {route: echo/1, if: axes.k > 1}\n");
    const std::vector<Fault> faults = faults_of([&] {
        study.load("axes: {k: [1]}\nnodes: {a: {workflow: inner.yaml}, b: {workflow: inner.yaml}}");
    });

    BOOST_TEST(faults.size() == 1U);
    BOOST_TEST(faults[0].file == study.path("inner.yaml").string());
    BOOST_TEST(faults[0].line == 3);
    BOOST_TEST(faults[0].message == "there is no axis 'k'");
}

BOOST_AUTO_TEST_SUITE_END()
