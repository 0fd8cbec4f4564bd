#include <fmt/format.h>

#include "tenon/sdk/table.hpp"
#include "tenon/support/checks.hpp"
#include "tenon/support/project.hpp"

using namespace tenon;
using namespace tenon::test;

namespace {

/// Each can also be the name of a file.
const std::vector<std::string> awkward_texts = {
    "two words",       " padded ",     "it's",    "say \"hi\"", "$HOME",       "$(touch made)",
    "`touch made`",    "a;b|c&d>e",    "-rf",     "--help",     "*?[a]",       "back\\slash",
    "Größe é 日本 😀", "${{ 1 + 1 }}", "a=b,c@d", "%s{0}#",     "line\nbreak", "=1+1",
};

json::array awkward_list() {
    json::array list(awkward_texts.begin(), awkward_texts.end());
    return list;
}

/// The standard output of each case of a command with these fields.
std::string text_given(const Project& project, const std::string& fields,
                       std::vector<std::string> options = {}) {
    project.write("flow.yaml",
                  "version: tenon.command/1\nstdout: out\noutputs: {out: out}\n" + fields);
    const RunReply run = project.run_ok(std::move(options));
    const json::value index = run.record("outputs/index.json");

    std::string text;
    for (const json::value& output : index.at("outputs").as_array()) {
        text += read_file(run.directory / output.at("path").as_string().c_str());
    }
    return text;
}

std::string each_between_bars(const std::vector<std::string>& texts, int times = 1) {
    std::string all;
    for (const std::string& text : texts) {
        for (int time = 0; time < times; ++time) {
            all += '|' + text + '|';
        }
    }
    return all;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(text_tests)

BOOST_AUTO_TEST_CASE(awkward_values_reach_arguments_and_variables_unchanged) {
    const Project project;
    const std::string axis = "inputs: {list: []}\naxes: {t: '${{ inputs.list }}'}\n";
    const std::vector<std::string> given = {"--set", "list=" + compact_json(awkward_list())};

    BOOST_TEST(text_given(project,
                          axis + R"(argv: [printf, "|%s|%s", "${{ axes.t }}", "|${{ axes.t }}|"])",
                          given) == each_between_bars(awkward_texts, 2));
    BOOST_TEST(text_given(project, axis + R"(env: {T: "${{ axes.t }}"}
shell: printf '|%s|' "$T"; test ! -e made)",
                          given) == each_between_bars(awkward_texts));
    project.require_verifies(project.path("outputs/latest"));
}

BOOST_AUTO_TEST_CASE(awkward_values_pass_through_a_node_and_the_results_unchanged) {
    const Project project;
    project.write("texts.json", compact_json(json::object{{"texts", awkward_list()}}));
    project.write("flow.yaml", R"(version: tenon.workflow/1
axes: {t: "${{ nodes.read.values.texts }}"}
nodes:
  read: {route: tenon.command/1, with: {files: {v: texts.json}, argv: ["true"], values: v}}
  use: {route: tenon.table/1, with: {rows: [{t: "${{ axes.t }}"}]}}
  join: {route: tenon.table/1, with: {rows: "${{ all({t: nodes.use.values.t[0]}) }}"}}
)");

    const RunReply run = project.run_ok();
    BOOST_TEST(run.trace("join").at_pointer("/values/t") == awkward_list());

    const json::value results = run.record("results.json");
    const Table table = read_table("results.csv", read_file(run.directory / "results.csv"));
    BOOST_TEST_REQUIRE(table.rows.size() == awkward_texts.size());
    for (std::size_t row = 0; row < awkward_texts.size(); ++row) {
        BOOST_TEST(results.at("rows").at(row).at("t").as_string() == awkward_texts[row]);
    }
    BOOST_TEST(table.rows.back().at("t") == "'=1+1");
}

BOOST_AUTO_TEST_CASE(awkward_names_of_folders_sources_and_outputs_stay_names) {
    const Project project;
    const std::string folder = "-my 'study' [1] $x é/";
    for (const std::string& name : awkward_texts) {
        project.write(Path(folder) / "in" / name, name);
    }
    project.write(folder + "flow.yaml", R"(version: tenon.workflow/1
axes: {file: {glob: in/*}}
nodes:
  copy:
    route: tenon.command/1
    with:
      files: "${{ {(axes.file.name): axes.file} }}"
      argv: [cp, --, "${{ axes.file.name }}", "${{ axes.file.name }}.out"]
      outputs: {out: "${{ axes.file.name }}.out"}
  join:
    route: tenon.command/1
    with:
      files: {parts: "${{ all({name: axes.file.name, file: nodes.copy.outputs.out}) }}"}
      argv: [cp, -r, parts, all]
      outputs: {all: all}
)");

    const RunReply run = project.run_ok({}, "./" + folder + "flow.yaml");
    for (const std::string& name : awkward_texts) {
        BOOST_TEST(run.output("join", "all/" + name) == name);
    }
    project.require_verifies(run.directory);
    BOOST_TEST(run_program({{"sha256sum", "--quiet", "-c", "SHA256SUMS"}, run.directory}).status ==
               0);
    BOOST_TEST(project.run_ok({}, "./" + folder + "flow.yaml").up_to_date());
}

BOOST_AUTO_TEST_CASE(a_scalar_has_the_type_that_it_seems_to_have) {
    const Project project;
    project.write("flow.yaml", R"(version: tenon.command/1
axes:
  x: [NO, on, y, 007, 1e3, 1.10, -0.5, 1_000, 12:30, 2024-05-01, 1.2.3, true, 9007199254740993]
argv: [echo, "${{ axes.x }}"]
)");

    const json::value results = project.run_ok().record("results.json");
    json::array values;
    for (const json::value& row : results.at("rows").as_array()) {
        values.push_back(row.at("x"));
    }
    BOOST_TEST(compact_json(values) == R"(["NO","on","y","007",1000,1.1,-0.5,"1_000","12:30",)"
                                       R"("2024-05-01","1.2.3",true,9007199254740993])");
}

BOOST_AUTO_TEST_CASE(text_keeps_its_spelling_wherever_it_is_typed) {
    const Project project;
    project.write("cells.csv", "country,code,size\nNO,007,1e3\nSE,12,1000.50\n");
    project.write("given.yaml", "a: 1.10\n");

    BOOST_TEST(text_given(project, "argv: [echo, NO, 007, 1e3, 1.10, 0x10, True, null, ~]") ==
               "NO 007 1e3 1.10 0x10 True null ~\n");
    BOOST_TEST(text_given(project, "env: {A: 1.10, B: 1e3, C: off}\nshell: echo $A $B $C") ==
               "1.10 1e3 off\n");
    BOOST_TEST(text_given(project, R"(inputs: {a: x, b: x, c: 0}
argv: [echo, "${{ inputs.a }}", "${{ inputs.b }}", "${{ inputs.c }}"])",
                          {"--inputs", "given.yaml", "--set", "b=1e3", "--set", "c=1e3"}) ==
               "1.10 1e3 1000\n");
    BOOST_TEST(text_given(project, R"(axes: {r: {table: cells.csv}}
argv: [echo, "${{ axes.r.country }}", "${{ axes.r.code }}", "${{ axes.r.size }}"])") ==
               "NO 007 1000\nSE 12 1000.5\n");
}

BOOST_AUTO_TEST_CASE(a_number_and_text_that_look_alike_are_two_cases) {
    BOOST_TEST(text_given(Project(), R"(axes: {x: [1, "1", true, "true"]}
argv: [echo, "${{ format('{}', [axes.x]) }}"])") == "[1]\n[\"1\"]\n[true]\n[\"true\"]\n");
}

BOOST_AUTO_TEST_SUITE_END()
