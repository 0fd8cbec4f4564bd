#include "study.hpp"

using namespace tenon;
using namespace tenon::test;

namespace {

const std::string inputs_document = R"(version: echo/1
inputs:
  load: 100
  label: beam
  exact: false
  sizes: [1, 2]
  part: {width: 2}
  release: {type: string, default: 1.10}
  steps: {type: integer, minimum: 1, default: 4, description: How many.}
  metal: {enum: [steel, zinc], default: steel}
  note: {type: string, default: null}
axes: {size: "${{ inputs.sizes }}"}
)";

}  // namespace

BOOST_AUTO_TEST_SUITE(inputs_tests)

BOOST_AUTO_TEST_CASE(an_input_has_its_default) {
    Study study;
    study.load(inputs_document);
    BOOST_TEST(compact_json(study.workflow().inputs()) ==
               R"({"load":100,"label":"beam","exact":false,"sizes":[1,2],"part":{"width":2},)"
               R"("release":"1.10","steps":4,"metal":"steel","note":null})");
}

BOOST_AUTO_TEST_CASE(a_setting_is_typed_by_the_declaration) {
    const std::vector<std::array<std::string, 3>> rows = {
        {"load", "70e9", "70000000000"}, {"load", "0.5", "0.5"},
        {"label", "007", R"("007")"},    {"label", "1e3", R"("1e3")"},
        {"label", "true", R"("true")"},  {"label", "[a=b, ${{ x }}", R"("[a=b, ${{ x }}")"},
        {"label", "", R"("")"},          {"exact", "true", "true"},
        {"sizes", "[4, 8.0]", "[4,8]"},  {"part", "{width: 3}", R"({"width":3})"},
        {"release", "2.0", R"("2.0")"},  {"steps", "1e1", "10"},
        {"metal", "zinc", R"("zinc")"},
    };

    Study study;
    for (const auto& [name, text, value] : rows) {
        study.request.settings = {fmt::format("{}={}", name, text)};
        study.load(inputs_document);
        BOOST_TEST(compact_json(study.workflow().inputs().at(name)) == value);
    }
}

BOOST_AUTO_TEST_CASE(a_bad_setting_is_quoted_in_its_fault) {
    const std::vector<std::array<std::string, 3>> rows = {
        {"load=heavy", "a number", ""},
        {"load=1,5", "a number", ""},
        {"exact=yes", "true or false", ""},
        {"steps=0", "at least 1", ""},
        {"steps=1.5", "whole number", ""},
        {"metal=stel", "", "did you mean 'steel'?"},
        {"laod=1", "there is no input 'laod'", "did you mean 'load'?"},
        {"sizes=1,2", "must be a list", "write --set 'sizes=[1,2]'"},
        {"size=1", "'size' is an axis, not an input", "under `inputs`"},
        {"load", "expected name=value", ""},
    };

    Study study;
    for (const auto& [setting, message, hint] : rows) {
        study.request.settings = {setting};
        const Fault fault = fault_of([&] { study.load(inputs_document); });
        BOOST_TEST(contains(fault.message, "--set " + setting));
        BOOST_TEST(contains(fault.message, message));
        BOOST_TEST(contains(fault.hint, hint));
    }
}

BOOST_AUTO_TEST_CASE(the_last_setting_wins_over_earlier_ones_and_over_the_file) {
    Study study;
    study.request.inputs_file = study.write("given.yaml", "load: 1\nlabel: 2.50\n");
    study.request.settings = {"load=2", "load=3"};
    study.load(inputs_document);

    BOOST_TEST(study.workflow().inputs().at("load") == 3);
    BOOST_TEST(study.workflow().inputs().at("label") == "2.50");
}

BOOST_AUTO_TEST_CASE(a_fault_in_the_file_of_inputs_is_placed_there) {
    Study study;
    study.request.inputs_file = study.write("given.yaml", "load: 1\nsteps: many\nlable: x\n");
    const std::vector<Fault> faults = faults_of([&] { study.load(inputs_document); });

    BOOST_TEST_REQUIRE(faults.size() == 2U);
    BOOST_TEST(faults[0].file == study.path("given.yaml").string());
    BOOST_TEST(faults[0].line == 2);
    BOOST_TEST(faults[1].hint == "did you mean 'label'?");
    BOOST_TEST(faults[1].column == 1);
}

BOOST_AUTO_TEST_CASE(a_file_input_is_a_source_from_the_file_that_names_it) {
    Study study;
    study.write("a.inp", "");
    study.write("site/b.inp", "");
    const std::string document = R"(version: echo/1
inputs:
  deck: {type: file, default: a.inp}
  data: {type: directory, default: site}
  either: {type: array, items: {type: [file, directory]}, default: [a.inp, site]}
deck: ${{ inputs.deck }}
files: {in: "${{ inputs.data }}"}
v: ${{ inputs.deck.stem }}
)";
    BOOST_TEST(study.run(document) == "\necho v=\"a\" in<site a.inp<a.inp");

    study.request.inputs_file = study.write("site/given.yaml", "deck: b.inp\n");
    const std::string overridden = "\necho v=\"b\" in<site b.inp<site/b.inp";
    BOOST_TEST(study.run(document) == overridden);

    study.request = {.resolved_inputs = study.workflow().inputs()};
    BOOST_TEST(study.run(document) == overridden);
}

BOOST_AUTO_TEST_CASE(a_bad_declaration_is_placed) {
    std::vector<Mistake> mistakes = {
        {"»x: {type: number}", "MISSING_KEY", "input 'x' has no value", "--set x=VALUE"},
        {"»x:", "MISSING_KEY", "input 'x' has no value", ""},
        {"x: {type: »numbr, default: 1}", "INVALID_VALUE", "not a type", "did you mean 'number'?"},
        {"x: {type: number, »defualt: 1}", "UNKNOWN_KEY", "", "did you mean 'default'?"},
        {"x: {default: 1, »maximun: 5}", "UNKNOWN_KEY", "", "did you mean 'maximum'?"},
        {"x: {default: 1, »low: 0}", "UNKNOWN_KEY", "no key 'low'", "minimum"},
        {"x: {type: number, required: »true}", "INVALID_VALUE", "", "with no `default`"},
        {"x: {type: number, default: »a}", "WRONG_TYPE", "input 'x'", ""},
        {"x: {maximum: 5, default: »6}", "INVALID_VALUE", "at most 5", ""},
        {"x: {type: file, default: »flow.yml}", "MISSING_FILE", "", "did you mean 'flow.yaml'?"},
        {"x: {type: file, default: ».}", "WRONG_TYPE", "must be a file", ""},
        {"x: »${{ 1 }}", "INVALID_EXPRESSION", "the default of an input", ""},
        {"»2x: 1", "INVALID_VALUE", "cannot be a name", "starts with a letter"},
        {"»- x", "WRONG_TYPE", "`inputs` must be a map", "no dash"},
    };
    for (Mistake& mistake : mistakes) {
        mistake.document = "version: echo/1\ninputs:\n  " + mistake.document;
    }
    Study().expect_refused(mistakes);
}

BOOST_AUTO_TEST_SUITE_END()
