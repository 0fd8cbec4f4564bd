#include <set>

#include "study.hpp"

using namespace tenon;
using namespace tenon::test;

namespace {

std::string over_axis(const std::string& form, const std::string& fields = "v: ${{ axes.x }}") {
    return fmt::format("version: echo/1\ninputs: {{top: 3, list: [5, 6]}}\naxes:\n  x: {}\n{}\n",
                       form, fields);
}

/// Of all the cases of routes in the last run.
std::string sources_given(Study& study) {
    std::string sources;
    for (const workflow::VertexId vertex : study.graph().cases()) {
        if (study.graph().node(vertex).route == nullptr) {
            continue;
        }
        for (const workflow::Input& input : study.step(study.graph().id(vertex)).inputs) {
            sources += ' ' + input.source;
        }
    }
    return sources;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(axes_tests)

BOOST_AUTO_TEST_CASE(a_node_varies_over_the_axes_that_it_uses_and_the_last_is_fastest) {
    Study study;
    study.expect({{R"(
axes: {size: [4, 2], unused: [1, 2], load: [1, 3]}
nodes:
  solve: {route: echo/1, with: {v: "${{ axes.load * nodes.mesh.values.v }}"}}
  mesh: {route: echo/1, with: {v: "${{ axes.size }}"}}
  once: {route: echo/1})",
                   R"(
mesh@size=4 v=4
mesh@size=2 v=2
solve@size=4,load=1 v=4
solve@size=4,load=3 v=12
solve@size=2,load=1 v=2
solve@size=2,load=3 v=6
once)"}});

    const workflow::Node& solve = study.workflow().nodes().at(1);
    BOOST_TEST(solve.axes == (std::vector<std::string>{"size", "load"}));
    BOOST_TEST(solve.uses == std::vector<std::string>{"mesh"});
}

BOOST_AUTO_TEST_CASE(each_adds_an_axis_and_puts_its_value_in_the_step) {
    Study study;
    study.expect({{R"(
axes: {trial: [1, 2]}
nodes:
  a: {route: echo/1, each: [trial], with: {v: 0}}
  b: {route: echo/1, with: {v: "${{ nodes.a.values.v }}"}})",
                   "\na@trial=1 v=0\na@trial=2 v=0\nb@trial=1 v=0\nb@trial=2 v=0"}});

    BOOST_TEST(compact_json(study.step("a@trial=2").each) == R"({"trial":2})");
    BOOST_TEST(study.step("b@trial=2").each.empty());
}

BOOST_AUTO_TEST_CASE(every_form_gives_its_values_and_may_use_inputs) {
    Study study;
    study.write("cases.csv", "name;width\nthin;1,5\nopen;\n");
    study.write("plain.csv", "a\n1.000\n");

    const std::vector<std::pair<std::string, std::string>> rows = {
        {"[b, a, 1e3, 007, true, null]", R"(["b","a",1000,"007",true,null])"},
        {"[{w: 1, h: 2}, {w: 3, h: 4}]", R"([{"w":1,"h":2},{"w":3,"h":4}])"},
        {R"([1, "${{ inputs.top }}"])", "[1,3]"},
        {"{from: 0.8, to: 1.0, step: 0.1}", "[0.8,0.9,1]"},
        {R"({from: 1, to: "${{ inputs.top }}", step: 1})", "[1,2,3]"},
        {R"({from: 1, to: 100, count: "${{ inputs.top }}", scale: log})", "[1,10,100]"},
        {"${{ inputs.list + [7] }}", "[5,6,7]"},
        {"{table: cases.csv}", R"([{"name":"thin","width":1.5},{"name":"open","width":null}])"},
        {"{table: plain.csv, decimal: ',', delimiter: ;}", R"([{"a":1000}])"},
        {R"({sample: lhs, count: 1, of: {r: {uniform: ["${{ inputs.top }}", 3]}}})",
         R"([{"r":3}])"},
    };
    for (const auto& [form, values] : rows) {
        study.expect({{over_axis(form, "v: ${{ all(axes.x) }}"), "\necho v=" + values}});
    }
}

BOOST_AUTO_TEST_CASE(a_glob_gives_files_in_byte_order_and_none_of_an_output_root) {
    Study study;
    for (const char* name : {"clips/b.1.mp4", "clips/Z.mp4", "clips/a/c.mp4", "out/d.mp4"}) {
        study.write(name, "");
    }
    study.request.excluded.directories = {study.path("out")};

    const std::string fields = "v: ${{ axes.x.stem }}\ndeck: ${{ axes.x }}";
    study.expect({
        {over_axis("{glob: [clips/b*, clips/*.mp4]}", fields), R"(
echo@x=Z.mp4 v="Z" Z.mp4<clips/Z.mp4
echo@x=b.1.mp4 v="b.1" b.1.mp4<clips/b.1.mp4)"},
        {over_axis("{glob: '**/*.mp4'}", "v: ${{ all(axes.x.name) }}"),
         "\necho v=[\"Z.mp4\",\"c.mp4\",\"b.1.mp4\"]"},
    });
    BOOST_TEST(study.graph().globs_read().at(0).matches.size() == 3U);
}

BOOST_AUTO_TEST_CASE(a_cell_in_a_file_field_is_a_path_from_its_table) {
    Study study;
    study.write("data/cases.csv", "deck,extra\na.inp,\n");
    study.write("data/a.inp", "");
    study.write("a.inp", "");
    study.run(over_axis("{table: data/cases.csv}", R"(deck: ${{ axes.x.deck }}
files: {extra: "${{ axes.x.extra }}", own: a.inp, all: "${{ all(axes.x.deck) }}"})"));

    BOOST_TEST(sources_given(study) == " a.inp data/a.inp data/a.inp");
    BOOST_TEST(study.graph().files_read().at(0).path == "data/cases.csv");
}

BOOST_AUTO_TEST_CASE(equal_cells_of_several_tables_are_each_a_path_from_their_own) {
    Study study;
    for (const char* file : {"f", "a/f", "a/g", "b/f", "sub/f"}) {
        study.write(file, "");
    }
    study.write("a/t.csv", "f,n,none\nf,2,\ng,3,\n");
    study.write("b/t.csv", "f,n,none\nf,1,\n");
    study.write("t.csv", "f,n,none\nf,2,\n");
    study.write("sub/inner.yaml", R"(version: tenon.workflow/1
inputs: {given: []}
nodes: {n: {route: echo/1, with: {files: {in: "${{ inputs.given + ['f'] }}"}}}})");

    const std::string axes = R"(axes:
  table: {glob: "**/t.csv"}
  row: {table: "${{ axes.table }}"}
  b: {table: b/t.csv}
  chosen: "${{ where(all(axes.row), 'n', 3) + [axes.b] }}"
nodes:
  n: )";
    const std::vector<std::pair<std::string, std::string>> rows = {
        {"axes.row.f", " a/f a/g b/f f"},
        {"all(axes.row.f)", " a/f a/g b/f f"},
        {"all(axes.row).f[-2]", " b/f"},
        {"all({name: axes.row.n, file: axes.row.f}, axes.row)", " a/f a/g b/f f"},
        {"['f'] + [axes.b.f, axes.b.f + '', axes.b.none ?? 'f']", " f b/f f f"},
        {"{path: axes.b.f if axes.b.f == 'f' else 'f'}", " b/f"},
        {"where(all(axes.row), 'n', 2).f", " a/f f"},
        {"min_by(all(axes.row), 'n').f", " b/f"},
        {"axes.chosen.f", " a/g b/f"},
    };
    for (const auto& [files, sources] : rows) {
        std::string document = axes + "{route: echo/1, with: {files: {in: \"${{ ";
        study.run(document.append(files).append(" }}\"}}}"));
        BOOST_TEST(sources_given(study) == sources, files << ':' << sources_given(study));
    }

    study.run(axes + R"({workflow: sub/inner.yaml, with: {given: ["${{ axes.b.f }}"]}})");
    BOOST_TEST(sources_given(study) == " b/f sub/f");
}

BOOST_AUTO_TEST_CASE(a_glob_in_a_nested_document_takes_the_name_of_its_folder_as_it_is) {
    Study study;
    study.write("a\\[1]*/x.inp", "");
    study.write("a\\[1]*/inner.yaml", R"(version: tenon.workflow/1
axes: {f: {glob: "*.inp"}}
nodes: {n: {route: echo/1, with: {deck: "${{ axes.f }}"}}})");

    study.run("nodes: {n: {workflow: 'a\\[1]*/inner.yaml'}}");
    BOOST_TEST(sources_given(study) == " a\\[1]*/x.inp");
}

BOOST_AUTO_TEST_CASE(an_id_comes_from_the_value_alone_and_is_a_safe_name) {
    const std::vector<std::string> values = {
        "1", "'1'",     "true",   "'true'", "a/b",  "a+b",  "a b",  "''",
        "é", "'a,y=1'", "{k: 1}", "[1]",    "null", "-2.5", "'$x'", std::string(300, 'x')};
    Study study;
    std::string list;
    std::vector<std::string> ids;
    for (const std::string& value : values) {
        study.load(over_axis('[' + value + ']'));
        ids.insert(ids.begin(), study.graph().id(0));
        list.insert(0, value + ", ");
    }

    study.load(over_axis('[' + list + ']'));
    for (workflow::VertexId vertex = 0; vertex < ids.size(); ++vertex) {
        BOOST_TEST(study.graph().id(vertex) == ids[vertex]);
        BOOST_TEST(ids[vertex].find_first_of("/ $'\"") == std::string::npos);
        BOOST_TEST(ids[vertex].size() < 60U);
    }
    BOOST_TEST(std::set(ids.begin(), ids.end()).size() == values.size());
}

BOOST_AUTO_TEST_CASE(the_id_of_a_row_shows_its_name) {
    Study study;
    study.load(over_axis("[{w: 1, name: arm}, {w: 2, name: arm}, {id: 7}, {name: a/b}]"));

    const workflow::Graph& graph = study.graph();
    BOOST_TEST(graph.id(0).starts_with("echo@x=arm~"));
    BOOST_TEST(graph.id(0) != graph.id(1));
    BOOST_TEST(graph.id(2).starts_with("echo@x=7~"));
    BOOST_TEST(graph.id(3).starts_with("echo@x=~"));
}

BOOST_AUTO_TEST_CASE(an_axis_from_the_values_of_a_node_is_expanded_when_that_node_ends) {
    const auto found_by = [](const std::string& fields) {
        return fmt::format(R"(
axes: {{mode: "${{{{ nodes.scan.values.v }}}}"}}
nodes:
  scan: {{route: echo/1, with: {{{}}}}}
  fit: {{route: echo/1, with: {{v: "${{{{ axes.mode * 2 }}}}"}}}}
  sum: {{route: echo/1, with: {{v: "${{{{ sum(all(nodes.fit.values.v)) }}}}"}}}})",
                           fields);
    };
    const std::string blocked = R"(
fit skipped: axis 'mode' could not be expanded
sum skipped: axis 'mode' could not be expanded)";

    Study study;
    study.load(found_by("v: [3, 1]"));
    BOOST_TEST(study.graph().size() == 1U);
    BOOST_TEST(study.graph().unexpanded_nodes().size() == 2U);

    study.expect({
        {found_by("v: [3, 1]"), "\nscan v=[3,1]\nfit@mode=3 v=6\nfit@mode=1 v=2\nsum v=8"},
        {found_by("v: []"), "\nscan v=[]\nsum v=0"},
        {found_by("fail: true"),
         "\nscan failed\nfit skipped: scan failed\nsum skipped: scan failed"},
        {found_by("v: 3"),
         "\nscan v=3" + blocked + "\nWRONG_TYPE: axis 'mode' must be a list, not a number"},
        {found_by("v: {glob: '*'}"), "\nscan v={\"glob\":\"*\"}" + blocked +
                                         "\nWRONG_TYPE: axis 'mode' must be a list, not a map"},
        {found_by("v: [1, 1]"),
         "\nscan v=[1,1]" + blocked + "\nDUPLICATE_VALUE: axis 'mode' has the value 1 twice"},
    });
}

BOOST_AUTO_TEST_CASE(an_axis_that_depends_on_another_has_a_list_for_each_of_its_values) {
    Study().expect({
        {R"(
axes:
  part: {from: 1, to: "${{ nodes.split.values.v }}", step: 1}
  n: [2, 9, 1]
nodes:
  split: {route: echo/1, with: {v: "${{ axes.n }}", fail: "${{ axes.n == 9 }}"}}
  work: {route: echo/1, with: {v: "${{ axes.n * 10 + axes.part }}"}}
  merge: {route: echo/1, with: {v: "${{ all(nodes.work.values.v, axes.part) }}"}}
  total: {route: echo/1, with: {v: "${{ ok(nodes.work.values.v) }}"}})",
         R"(
split@n=2 v=2
split@n=9 failed
split@n=1 v=1
work@n=2,part=1 v=21
work@n=2,part=2 v=22
work@n=9 skipped: split@n=9 failed
work@n=1,part=1 v=11
merge@n=2 v=[21,22]
merge@n=9 skipped: split@n=9 failed
merge@n=1 v=[11]
total v=[21,22,11])"},
        {R"(
axes: {a: [1, 2], b: {from: "${{ axes.a }}", to: 2, step: 1}}
nodes: {n: {route: echo/1, each: b}})",
         "\nn@a=1,b=1\nn@a=1,b=2\nn@a=2,b=2"},
    });
}

BOOST_AUTO_TEST_CASE(a_bad_axis_is_placed) {
    Study study;
    study.write("empty.csv", "a,b\n");
    std::vector<Mistake> mistakes = {
        {"[1, 2, »1.0]", "DUPLICATE_VALUE", "axis 'x' has the value 1 twice", "each"},
        {"[1.1, »1.10]", "DUPLICATE_VALUE", "1.1 twice", "'1.10'"},
        {"[{a: 1, b: 2}, »{b: 2, a: 1}]", "DUPLICATE_VALUE", "twice", "each"},
        {"»[]", "INVALID_VALUE", "has no values", ""},
        {"»5", "WRONG_TYPE", "must be a list, not a number", "{from, to, step}"},
        {"»1, 2, 3", "WRONG_TYPE", "must be a list, not text", "a list"},
        {"{from: 1, to: 2, »stpe: 1}", "UNKNOWN_KEY", "", "did you mean 'step'?"},
        {"{from: 1, to: 2, step: »-1}", "INVALID_VALUE", "away from 2", "step: 1"},
        {"{»tabel: a.csv}", "UNKNOWN_KEY", "", "did you mean 'table'?"},
        {"{table: »emty.csv}", "MISSING_FILE", "", "did you mean 'empty.csv'?"},
        {"{table: »empty.csv}", "INVALID_VALUE", "has no rows", ""},
        {"{table: empty.csv, decimal: »x}", "INVALID_VALUE", "", ""},
        {"{glob: »'*.mp4'}", "MISSING_FILE", "no file matches '*.mp4'", ""},
        {"{sample: random, count: 2, of: {r: {»normol: [0, 1]}}}", "UNKNOWN_KEY", "", "'normal'"},
        {"»${{ [axes.x] }}", "CYCLE", "axes.x -> axes.x", ""},
    };
    for (Mistake& mistake : mistakes) {
        mistake.document = over_axis(mistake.document);
    }
    study.expect_refused(mistakes);
}

BOOST_AUTO_TEST_CASE(a_stray_cell_that_makes_its_column_text_is_named_where_a_number_is_wanted) {
    Study study;
    study.write("cases.csv", "name;width\na;1,5\nb;n/a\nc;2\n");
    for (const char* field : {"v: ${{ axes.x.width * 2 }}", "count: ${{ axes.x.width }}",
                              "v: ${{ axes.x.width == 2 }}"}) {
        const Fault fault = fault_of([&] { study.load(over_axis("{table: cases.csv}", field)); });
        BOOST_TEST(fault.hint == fmt::format("the column 'width' is text, because line 3 of {} has "
                                             "'n/a' in it",
                                             study.path("cases.csv").string()));
    }
}

BOOST_AUTO_TEST_CASE(a_row_that_occurs_twice_is_placed_in_its_table) {
    Study study;
    study.write("cases.csv", "a,b\n1,2\n3,4\n1.0,2\n");
    const Fault fault = fault_of([&] { study.load(over_axis("{table: cases.csv}")); });

    BOOST_TEST(fault.file == study.path("cases.csv").string());
    BOOST_TEST(fault.line == 4);
    BOOST_TEST(fault.message == "this row of axis 'x' repeats line 2");
    BOOST_TEST(contains(fault.hint, "each"));
}

BOOST_AUTO_TEST_SUITE_END()
