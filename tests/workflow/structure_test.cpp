#include <random>

#include <fmt/ranges.h>

#include "study.hpp"
#include "tenon/sdk/text.hpp"

using namespace tenon;
using namespace tenon::test;

namespace {

std::string repeated(std::string_view text, std::size_t count) {
    std::string whole;
    while (count-- > 0) {
        whole += text;
    }
    return whole;
}

/// Replaces up to three words, each with one of its kind: a key, or what is no punctuation.
std::string with_slips(std::string_view text, std::mt19937& random) {
    const std::vector<std::string_view> keys = {"if:", "each:", "needs:", "with:", "x:", "a:"};
    const std::vector<std::string_view> values = {
        "null", "0", "a", "b", "m", "[]", "{}", "axes.m", "nodes.c.values.v", "nodes.b.status"};

    std::vector<std::string_view> words = split(text, ' ');
    for (auto slips = random() % 4; slips > 0; --slips) {
        std::string_view& word = words[random() % words.size()];
        if (!word.empty() && word.find_first_of("{}[](),\n") == std::string_view::npos) {
            const auto& others = word.ends_with(':') ? keys : values;
            word = others[random() % others.size()];
        }
    }
    return fmt::to_string(fmt::join(words, " "));
}

}  // namespace

BOOST_AUTO_TEST_SUITE(structure_tests)

BOOST_AUTO_TEST_CASE(yaml_json_and_anchors_give_the_same_cases) {
    const std::string cases = "\necho@n=1 v=1\necho@n=2 v=2";
    Study().expect({
        {"version: echo/1\naxes: {n: [1, 2]}\nv: ${{ axes.n }}", cases},
        {R"({"v": "${{ axes.n }}", "axes": {"n": [1.0, 2e0]}, "version": "echo/1"})", cases},
        {"nodes:\n  a: &base {route: echo/1, with: {v: 1}}\n  b: {<<: *base, needs: a}",
         "\na v=1\nb v=1"},
    });
}

BOOST_AUTO_TEST_CASE(the_authored_schema_accepts_the_document_and_refuses_a_misspelt_field) {
    Study study;
    const std::vector<std::pair<std::string, std::string>> rows = {
        {"version: echo/1\ninputs: {k: 1}\ntext: 1.10\ncount: ${{ inputs.k }}", ""},
        {R"(
description: All the keys.
axes: {n: [1], m: "${{ [2] }}"}
nodes:
  a:
    route: echo/1
    with: {text: 1.10, count: "${{ axes.n }}"}
    each: [m]
    require: [values.v > 1]
    timeout: 1m
    allow_failure: 5%
    resources: {cpus: "${{ axes.n }}"})",
         "/nodes/a/with"},
    };

    for (const auto& [document, fields] : rows) {
        study.load(document);
        const auto schema = registry::Schema::compile(study.workflow().authored_schema().value());
        json::value authored = study.workflow().authored();
        BOOST_TEST(schema.validate(authored).empty());
        BOOST_TEST(authored.at_pointer(fields + "/text") == "1.10");

        authored.at_pointer(fields).as_object()["cuont"] = 1;
        BOOST_TEST(!schema.validate(authored).empty());
    }
}

BOOST_AUTO_TEST_CASE(a_fault_of_structure_is_placed) {
    Study study;
    study.expect_refused({
        {"version: »echo/2", "UNKNOWN_ROUTE", "echo/2", "did you mean 'echo/1'?"},
        {"version: »tenon.workflow", "UNKNOWN_ROUTE", "", "did you mean 'tenon.workflow/1'?"},
        {"version: »1", "WRONG_TYPE", "`version` must be text", "tenon.workflow/1"},
        {"»nodes: {}", "MISSING_KEY", "has no `nodes`", ""},
        {"»node: {a: {route: echo/1}}", "UNKNOWN_KEY", "", "did you mean 'nodes'?"},
        {"nodes:\n  »- a: {route: echo/1}", "WRONG_TYPE", "must be a map, not a list", "no dash"},
        {"nodes: {a: »echo/1}", "WRONG_TYPE", "a node must be a map", "`route`"},
        {"nodes: {»a: {with: {}}}", "MISSING_KEY", "node 'a' has no `route`", ""},
        {"nodes: {a: {»rout: echo/1}}", "UNKNOWN_KEY", "", "did you mean 'route'?"},
        {"nodes: {a: {route: »echo}}", "UNKNOWN_ROUTE", "", "did you mean 'echo/1'?"},
        {"nodes: {a: {route: echo/1, workflow: »b}}", "INVALID_VALUE", "both", ""},
        {"nodes: {a: {route: echo/1, with: »[]}}", "WRONG_TYPE", "`with` must be a map", ""},
        {"nodes: {»a b: {route: echo/1}}", "INVALID_VALUE", "cannot be a name", ""},
        {"nodes: {a: {route: echo/1}, »a: {route: echo/1}}", "DUPLICATE_KEY", "", ""},
        {"nodes: {a: {route: echo/1, needs: b}, b: {route: echo/1, if: »nodes.a.status == ''}}",
         "CYCLE", "b -> a -> b", ""},
        {"axes: {n: »'${{ nodes.a.values.v }}'}\nnodes: {a: {route: echo/1, each: n}}", "CYCLE",
         "axes.n -> a -> axes.n", ""},
        {"nodes: {a: {route: echo/1}, b: {route: echo/1, if: nodes.a.»value.v}}", "UNKNOWN_NAME",
         "a node has no part 'value'", "did you mean 'values'?"},
        {"inputs: {a-1: 0}\nnodes: {c: {route: echo/1, if: inputs.»a-1 > 0}}", "UNKNOWN_NAME", "",
         "inputs['a-1']"},
        {"nodes: {a: {route: echo/1, with: {»timeout: 1s}}}", "UNKNOWN_KEY", "", "beside `with`"},
    });
}

BOOST_AUTO_TEST_CASE(one_pass_reports_every_fault) {
    Study study;
    study.refusal(R"(
inputs: {»load: {type: number}}
axes: {n: [1, »1], m: {from: 1, to: 2, step: »0}, k: [0, 1]}
nodes:
  a: {route: echo/1, »timout: 1s, with: {»cuont: 1, deck: »absent.inp}}
  b: {route: »ecko/1, with: {v: "${{ inputs.»laod }}"}}
  c: {route: echo/1, with: {count: »x, v: "${{ 1 + »}}", script: "»${{ 1 }}"}}
  d: {route: echo/1, needs: [»d], with: {make: [mesh], w: "${{ »1 / axes.k }}"}}
  e: {route: echo/1, with: {make: [mesh]}}
  f: {route: echo/1, with: {deck: "${{ »nodes.e.outputs.mehs }}"}})");

    study.refusal(R"(
axes: {n: [1, »1], k: [0, 1]}
nodes:
  a: {route: echo/1, with: {»cuont: 1, deck: »absent.inp, v: "${{ »1 / axes.k }}"}}
  b: {route: echo/1, with: {make: [mesh]}}
  c: {route: echo/1, with: {deck: "${{ »nodes.b.outputs.mehs }}"}})");
}

BOOST_AUTO_TEST_CASE(a_fault_causes_no_other_in_what_depends_on_it) {
    Study().refusal(R"(
inputs: {»top: {type: number}}
axes: {n: {from: 1, to: "${{ inputs.top }}", step: 1}, load: [0, 1]}
nodes:
  a: {route: echo/1, with: {count: "${{ axes.»laod + axes.n }}", make: [f]}}
  b: {route: echo/1, with: {v: "${{ all(nodes.a.outputs.f, axes.load)[1].name }}"}}
  c: {route: echo/1, »iff: axes.load > 0, with: {v: "${{ 1 / axes.load }}"}}
  d: {route: »ecko/1}
  e: {route: echo/1, with: {deck: "${{ nodes.d.outputs.any }}"}})");
}

BOOST_AUTO_TEST_CASE(a_document_with_random_slips_runs_or_gives_placed_faults) {
    const std::string outer = R"(
inputs: { top: 2 , deck: { type: file , default: inner.yaml } }
axes: { n: { from: 1 , to: "${{ inputs.top }}" , step: 1 } , m: "${{ nodes.a.values.w }}" }
nodes:
  a: { route: echo/1 , each: n , with: { w: [ 1 , 2 ] , make: [ f ] } , timeout: 1s }
  b: { workflow: inner.yaml , if: "${{ axes.m > 1 }}" , with: { k: "${{ axes.n }}" } , needs: a }
  c: { route: echo/1 , with: { v: "${{ ok( nodes.b.values.v , axes.m ) }}" } , require: true }
  d: { route: echo/1 , with: { deck: "${{ nodes.a.outputs.f ?? inputs.deck }}" , script: x } })";
    const std::string inner = R"(version: tenon.workflow/1
inputs: { k: 1 }
axes: { j: [ 0 , "${{ inputs.k }}" ] }
nodes: { a: { route: echo/1 , with: { v: "${{ axes.j }}" } } }
values: { v: "${{ sum( all( nodes.a.values.v ) ) }}" })";

    std::mt19937 random(3);
    Study study;
    int refused = 0;
    for (int round = 0; round < 1000; ++round) {
        study.write("inner.yaml", with_slips(inner, random));
        const std::string document = with_slips(outer, random);
        try {
            study.run(document);
        } catch (const Error& error) {
            ++refused;
            for (const Fault& fault : error.faults()) {
                BOOST_TEST((fault.line > 0 && !fault.hint.empty()), document << fault.message);
            }
        }
    }
    BOOST_TEST((refused > 300 && refused < 1000), refused);
}

BOOST_AUTO_TEST_CASE(every_known_case_is_checked_and_the_faults_are_the_same_on_any_threads) {
    const std::string document = R"(version: echo/1
axes: {n: {from: 1, to: 3000, step: 1}}
v: ${{ 1 / (3000 - axes.n) }}
count: ${{ axes.n - 2000 }})";

    Study study;
    const std::vector<Fault> faults = faults_of([&] { study.load(document); });
    BOOST_TEST(faults.size() == 11U);
    BOOST_TEST(faults[0].node == "echo@n=3000");
    BOOST_TEST(faults[0].excerpt == "v: ${{ 1 / (3000 - axes.n) }}");
    BOOST_TEST((faults == faults_of([&] { study.load(document, 4); })));
}

BOOST_AUTO_TEST_CASE(what_exceeds_a_limit_is_refused_without_being_built) {
    const std::string thousand = "{from: 1, to: 1000, step: 1}";
    const std::string cube = fmt::format("axes: {{a: {0}, b: {0}, c: {0}}}\n", thousand);

    Study study;
    for (int level = 0; level < 15; ++level) {
        study.write(fmt::format("l{}.yaml", level),
                    fmt::format("version: tenon.workflow/1\nnodes: {{a: &n {{workflow: l{}.yaml}},"
                                " b: *n, c: *n}}",
                                level + 1));
    }
    study.write("l15.yaml", "version: tenon.workflow/1\nnodes: {a: {route: echo/1}}");

    const std::vector<std::string> documents = {
        cube + "nodes: {n: {route: echo/1, each: [a, b, c]}}",
        cube + "nodes: {n: {route: echo/1, each: [a, b]}, one_more: {route: echo/1}}",
        cube + "nodes: {n: {route: echo/1, if: len(all(axes.a + axes.b + axes.c)) > 0}}",
        "version: echo/1\naxes: {a: {from: 0, to: 1, step: 1e-300}}\nv: ${{ axes.a }}",
        "version: echo/1\naxes: {a: {sample: lhs, count: 1e12, of: {r: {normal: [0, 1]}}}}",
        "version: echo/1\nv: ${{ " + repeated("(", 100'000) + " }}",
        "version: echo/1\nv: ${{ " + repeated("-", 100'000) + "1 }}",
        "version: echo/1\nv: ${{ [1]" + repeated("[0]", 10'000) + " }}",
        "version: echo/1\nv: " + repeated("[", 300) + repeated("]", 300),
        "nodes: {a: {workflow: l1.yaml}}",
    };
    for (const std::string& document : documents) {
        const Fault fault = fault_of([&] { study.load(document); });
        BOOST_TEST(fault.code == "LIMIT_EXCEEDED", document.substr(0, 200) << fault.message);
        BOOST_TEST(fault.line > 0);
    }
}

BOOST_AUTO_TEST_CASE(a_long_chain_of_nodes_needs_no_deep_stack) {
    std::string document = "nodes:";
    for (int node = 5000; node > 0; --node) {
        document += fmt::format("\n  n{}: {{route: echo/1, needs: n{}}}", node, node - 1);
    }

    Study study;
    study.load(document + "\n  n0: {route: echo/1}");
    BOOST_TEST(study.graph().id(5000) == "n5000");
}

BOOST_AUTO_TEST_SUITE_END()
