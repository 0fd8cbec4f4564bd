#include "tenon/support/checks.hpp"
#include "tenon/support/project.hpp"

using namespace tenon;
using namespace tenon::test;

BOOST_AUTO_TEST_SUITE(gathered_rows_tests)

BOOST_AUTO_TEST_CASE(a_study_becomes_a_table_and_a_plot_that_verify_without_their_sources) {
    const Project project;
    project.write("measured.csv", "side;area\n1,5;2,3\n2,5;6,1\n");
    project.write("flow.yaml", R"(version: tenon.workflow/1
axes:
  side: [3, 1, 2]
nodes:
  square:
    route: tenon.command/1
    with:
      env: {SIDE: "${{ axes.side }}"}
      shell: 'echo "{\"area\": $((SIDE * SIDE))}" > values.json'
      values: values.json
  results:
    route: tenon.table/1
    with:
      rows: "${{ ok({side: axes.side, area: nodes.square.values.area}) }}"
    require:
      - sum(values.area) == 14
  areas:
    route: tenon.table/1
    with: {rows: "${{ nodes.results.outputs.table }}", columns: [area]}
  curve:
    route: tenon.plot/1
    with: {rows: "${{ nodes.results.outputs.table }}", x: side, y: area, title: 1.10}
    require:
      - values.points == 3
  measured:
    route: tenon.plot/1
    with: {rows: measured.csv, kind: scatter, x: side, y: area}
)");

    const RunReply run = project.run_ok();
    BOOST_TEST(run.output("results", "table.csv") == "side,area\n3,9\n1,1\n2,4\n");
    BOOST_TEST(run.output("areas", "table.csv") == "area\n9\n1\n4\n");
    BOOST_TEST(contains(run.output("curve", "plot.svg"), "<title>1.10</title>"));

    project.shell("rm measured.csv");
    project.require_verifies(run.directory);
}

BOOST_AUTO_TEST_CASE(a_misspelt_column_is_placed_in_the_document_and_nothing_runs) {
    const Project project;
    project.write("data.csv", "load,stress\n1,2\n");
    project.write("flow.yaml", "version: tenon.plot/1\nrows: data.csv\nx: load\ny: stres\n");

    const RunReply run = project.run();
    BOOST_TEST(run.status == 2);
    BOOST_TEST(run.fault().line == 4);
    BOOST_TEST(run.fault().hint == "did you mean 'stress'?");
    BOOST_TEST(!project.exists("outputs"));
}

BOOST_AUTO_TEST_SUITE_END()
