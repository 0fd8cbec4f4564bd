#include "study.hpp"

using namespace tenon;
using namespace tenon::test;

BOOST_AUTO_TEST_SUITE(fields_tests)

BOOST_AUTO_TEST_CASE(a_field_typed_as_text_keeps_its_spelling_and_a_value_gets_the_shortest) {
    const std::vector<std::pair<std::string, std::string>> rows = {
        {"1.10", "1.10"},       {"1e3", "1e3"},         {"007", "007"},
        {"NO", "NO"},           {"True", "True"},       {"0x1F", "0x1F"},
        {"${{ 1e3 }}", "1000"}, {"${{ 1.10 }}", "1.1"}, {"${{ 1 < 2 }}", "true"},
    };

    Study study;
    for (const auto& [written, text] : rows) {
        study.run("version: echo/1\ntext: " + written);
        BOOST_TEST(study.step("echo").parameters.at("text").as_string() == text);
    }
}

BOOST_AUTO_TEST_CASE(files_get_the_names_given_and_a_list_becomes_a_directory) {
    Study study;
    for (const char* name : {"a.txt", "sub/a.txt", "-my deck.inp"}) {
        study.write(name, "");
    }

    const auto fields = [](const std::string& text) { return "version: echo/1\n" + text; };
    study.expect({
        {fields("files: {x/y: ./sub/../a.txt, d: sub/, none: null}"), "\necho x/y<a.txt d<sub"},
        {fields("files: {d: [sub/a.txt, a.txt, {name: b, file: a.txt}]}"),
         "\necho d/1-a.txt<sub/a.txt d/2-a.txt<a.txt d/b<a.txt"},
        {fields("deck: sub/a.txt\nfiles: {a.txt: a.txt}"), "\necho a.txt<a.txt deck.txt<sub/a.txt"},
        {fields("deck: -my deck.inp"), "\necho deck.inp<-my deck.inp"},
    });

    study.run(fields("files: {empty: [], big: {path: a.txt, retain: false}}"));
    BOOST_TEST(study.step("echo").directories.at(0) == "empty");
    BOOST_TEST(!study.step("echo").inputs.at(0).retain);
}

BOOST_AUTO_TEST_CASE(the_names_in_a_long_list_sort_in_its_order) {
    Study study;
    study.run(R"(
axes: {n: {from: 12, to: 1, step: -1}}
nodes:
  a: {route: echo/1, each: n, with: {make: [f]}}
  b: {route: echo/1, with: {files: {in: "${{ all(nodes.a.outputs.f) }}"}}})");

    const std::vector<workflow::Input>& inputs = study.step("b").inputs;
    BOOST_TEST(inputs.size() == 12U);
    BOOST_TEST(std::ranges::is_sorted(inputs, {}, &workflow::Input::name));
    BOOST_TEST(study.graph().id(inputs.front().producer) == "a@n=12");
}

BOOST_AUTO_TEST_CASE(a_bad_field_is_placed) {
    std::vector<Mistake> mistakes = {
        {"»cuont: 1", "UNKNOWN_KEY", "cuont", "did you mean 'count'?"},
        {"»retries: 1", "UNKNOWN_KEY", "retries", "a node of a workflow"},
        {"text: »${{ null }}", "WRONG_TYPE", "must be text", "??"},
        {"deck: »~/a.inp", "MISSING_FILE", "", "no shell expands"},
        {"deck: »decks\\a.inp", "MISSING_FILE", "", "with /"},
        {"deck: »'*.yaml'", "MISSING_FILE", "", "{glob: ...}"},
        {"deck: »axes.file", "MISSING_FILE", "", "between ${{ and }}"},
        {"v: {a»:[1]}", "INVALID_YAML", "", "a space after the colon"},
        {"slurm: {comment: »'${{ axes.file }}'}", "WRONG_TYPE", "a file cannot be used", ""},
        {"count: »many", "WRONG_TYPE", "", ""},
        {"count: »${{ axes.n - 2 }}", "INVALID_VALUE", "at least 0", ""},
        {"deck: »flow.yml", "MISSING_FILE", "no file 'flow.yml'", "did you mean 'flow.yaml'?"},
        {"files: {../x: »flow.yaml}", "INVALID_VALUE", "cannot be a name", "'..'"},
        {"files: {a: flow.yaml, a/b: »flow.yaml}", "DUPLICATE_VALUE", "clashes", ""},
        {"script: echo »${{ axes.n }}", "INVALID_EXPRESSION", "`script` is code", "`env`"},
        {"script: |\n  a\n  »${{ axes.n }}", "INVALID_EXPRESSION", "is code", "`parameters`"},
        {"text: »${{ axes.file }}", "WRONG_TYPE", "a file cannot be used as text", "`files`"},
        {"text: cat ${{ »axes.file }}", "WRONG_TYPE", "a file cannot be used as text", ".name"},
        {"v: {»'${{ axes.n }}': 1}", "INVALID_EXPRESSION", "a key takes no", ""},
        {"v: {h: »${{ axes.n }}}", "INVALID_YAML", "not in quotes", "\"${{ axes.n }}\""},
    };
    for (Mistake& mistake : mistakes) {
        mistake.document =
            "version: echo/1\naxes: {n: [2, 1], file: {glob: flow.*}}\n" + mistake.document;
    }
    Study().expect_refused(mistakes);
}

BOOST_AUTO_TEST_SUITE_END()
