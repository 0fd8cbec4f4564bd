#include "study.hpp"

using namespace tenon;
using namespace tenon::test;

namespace {

const std::string chain_document = R"(
axes: {size: [4, 2], load: [1, 3]}
nodes:
  mesh: {route: echo/1, with: {v: "${{ axes.size }}", fail: "${{ axes.size == 2 }}"}}
  solve:
    route: echo/1
    with: {v: "${{ axes.load * nodes.mesh.values.v }}", w: [1]}
    require: values.v < 10
  sum: {route: echo/1, with: {v: "${{ sum(ok(nodes.solve.values.v)) }}"}})";

}  // namespace

BOOST_AUTO_TEST_SUITE(results_tests)

BOOST_AUTO_TEST_CASE(each_widest_case_has_a_row_also_if_it_failed) {
    Study study;
    study.run(chain_document);
    BOOST_TEST(study.results() == R"(
size,load,status,mesh.v,solve.v,sum.v
4,1,succeeded,4,4,4
4,3,failed,4,12,4
2,1,failed,,,4
2,3,failed,,,4
)");
    BOOST_TEST(compact_json(study.graph().results().rows.at(0).at("solve.w")) == "[1]");
}

BOOST_AUTO_TEST_CASE(unrelated_axes_have_their_own_rows_and_objects_a_column_for_each_field) {
    Study study;
    study.run(R"(
axes: {part: [{width: 1, name: a}], status: [1, 2]}
nodes:
  a: {route: echo/1, with: {v: "${{ axes.part.width }}"}}
  b: {route: echo/1, if: axes.status == 1, with: {v: =1+1}})");

    BOOST_TEST(study.results() == R"(
part.width,part.name,axes.status,status,a.v,b.v
1,a,,succeeded,1,
,,1,succeeded,,'=1+1
,,2,skipped,,
)");
}

BOOST_AUTO_TEST_CASE(every_status_stays_distinct_and_an_unfinished_case_is_cancelled) {
    using enum workflow::Status;
    Study study;
    study.load("axes: {n: [0, 1, 2, 3, 4]}\nnodes: {a: {route: echo/1, each: n}}");

    workflow::VertexId vertex = 0;
    for (const workflow::Status status : {cached, timed_out, failed, skipped}) {
        study.graph().finish(vertex++, {.status = status});
    }
    BOOST_TEST(study.results() ==
               "\nn,status\n0,cached\n1,timed_out\n2,failed\n3,skipped\n4,cancelled\n");
}

BOOST_AUTO_TEST_CASE(only_selects_nodes_or_cases_with_all_that_they_depend_on) {
    const std::vector<std::pair<std::vector<std::string>, std::string>> rows = {
        {{"mesh"}, "mesh@size=4 mesh@size=2 "},
        {{"solve@size=2,load=3"}, "mesh@size=2 solve@size=2,load=3 "},
        {{"solve@size=2,load=3", "mesh"}, "mesh@size=4 mesh@size=2 solve@size=2,load=3 "},
        {{"sum", "mesh@size=2"},
         "mesh@size=4 mesh@size=2 solve@size=4,load=1 solve@size=4,load=3 solve@size=2,load=1 "
         "solve@size=2,load=3 sum "},
    };

    Study study;
    for (const auto& [only, expected] : rows) {
        study.request.only = only;
        study.run(chain_document);

        std::string ids;
        for (const workflow::VertexId vertex : study.graph().cases()) {
            ids += study.graph().id(vertex) + ' ';
        }
        BOOST_TEST(ids == expected);
    }

    study.request.only = {"solve@size=4,load=1"};
    study.run(chain_document);
    BOOST_TEST(study.results() == "\nsize,load,status,mesh.v,solve.v\n4,1,succeeded,4,4\n");
}

BOOST_AUTO_TEST_CASE(only_reaches_a_case_on_an_axis_that_a_node_gives_and_reads_no_other_axis) {
    Study study;
    study.request.only = {"fit@mode=2"};
    study.expect({{R"(
axes: {mode: "${{ nodes.scan.values.v }}", clip: {glob: absent/*}}
nodes:
  scan: {route: echo/1, with: {v: [1, 2]}}
  fit: {route: echo/1, each: mode}
  other: {route: echo/1, each: clip})",
                   "\nscan v=[1,2]\nfit@mode=2"}});
}

BOOST_AUTO_TEST_CASE(only_names_its_near_miss) {
    Study study;
    study.request.only = {"slove"};
    BOOST_TEST(fault_of([&] { study.load(chain_document); }).hint == "did you mean 'solve'?");

    study.request.only = {"mesh@size=44"};
    BOOST_TEST(fault_of([&] { study.load(chain_document); }).hint == "did you mean 'mesh@size=4'?");
}

BOOST_AUTO_TEST_SUITE_END()
