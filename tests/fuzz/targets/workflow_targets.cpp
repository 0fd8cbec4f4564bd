// Expressions alone, and whole workflows over a route that needs no plugin.

#include <algorithm>
#include <memory>

#include "../../workflow/echo_route.hpp"
#include "../../workflow/study.hpp"
#include "seeds.hpp"
#include "target.hpp"
#include "tenon/sdk/text.hpp"
#include "tenon/workflow/expression/evaluator.hpp"
#include "tenon/workflow/expression/parser.hpp"

namespace tenon::fuzz {
namespace {

using workflow::Expression;
using workflow::Value;

/// Knows the inputs that the tests of expressions use, and a name for each kind of absent value.
class FixedNames : public workflow::Evaluator {
    Value read(const Expression& expression) override {
        static const json::value inputs = parse_json(R"({
            "n": 3, "word": "héllo", "nothing": null, "odd": {"two words": 7},
            "parts": [{"name": "a", "mass": 2}, {"name": "b", "mass": 1}, {"name": "c"}],
            "edges": [9223372036854775807, -9223372036854775808, 1.7e308, 5e-324, 0.1, -1]})");

        if (expression.name == "nodes") {
            return Value::unknown();
        }
        if (expression.name == "axes") {
            return Value::left_out("its condition is false");
        }
        return expression.name == "inputs" ? Value::view(inputs) : Value::blocked("it failed");
    }

    Value recall(const Expression& expression) override { return compute(expression); }
};

void require_plain_result(const Expression& expression) {
    const Value result = FixedNames().evaluate(expression);
    if (result.is_known()) {
        // A result may nest deeper than a file may.
        const json::value again = parse_json(compact_json(*result), {.max_depth = 1024});
        require(again == *result, "a result is finite numbers and UTF-8 text");
    }
}

void read_expression(std::string_view text) {
    const workflow::Document document("a.json", compact_json(json::value(valid_utf8(text))));
    const workflow::Origin origin{&document, &document.root()};

    if (!workflow::literal_text(origin.text())) {
        succeeds([&] { require_plain_result(workflow::parse_embedded(origin)); });
    }
    require_plain_result(workflow::parse_bare(origin));
}

/// A source such as "/" would have the whole machine searched.
bool may_name_outside(const workflow::Element& element) {
    if (!element.is_text()) {
        return std::ranges::any_of(element.children, may_name_outside);
    }
    const std::string_view text = element.scalar.get_string();
    return text.starts_with('/') || text.find("..") != std::string_view::npos;
}

void read_workflow(test::Study& study, std::string_view text) {
    constexpr std::size_t most_cases_run = 64;

    const std::string document(text);
    if (may_name_outside(workflow::Document("flow.yaml", document).root())) {
        return;
    }

    const workflow::Workflow flow({.document = study.path("flow.yaml"), .text = document},
                                  test::echo_registry(), &test::echo_caller());
    if (workflow::Graph(flow, test::echo_caller()).size() <= most_cases_run) {
        study.run(document);
        study.results();
    }
}

}  // namespace

Target expression_target() {
    return {read_expression,
            literals_in({"tests/workflow/expression_test.cpp"}),
            {"workflow/expression", "tests/fuzz/targets/workflow_targets.cpp"}};
}

Target workflow_target() {
    const auto study = std::make_shared<test::Study>();
    study->write("a.txt", "a\n");
    study->write("folder/b.txt", "b\n");
    study->write("cases.csv", "name,mass\na,1\nb,2.5\n");
    study->write("inner.yaml", R"(version: tenon.workflow/1
inputs: {x: 1}
axes: {k: [1, 2]}
nodes: {a: {route: echo/1, with: {v: "${{ inputs.x * axes.k }}", make: [out]}}}
values: {v: "${{ all(nodes.a.values.v) }}"}
)");

    Target target{.read = [study](std::string_view text) { read_workflow(*study, text); },
                  .sources = {"workflow", "tests/workflow/echo_route.cpp"}};

    target.seeds.emplace_back(R"(version: tenon.workflow/1
axes:
  draw: {sample: sobol, count: 3, seed: 1, of: {r: {normal: [1, 0.1]}, c: {uniform: [0, 2]}}}
  load: {from: 1, to: 100, count: 2, scale: log}
  file: {glob: "**/*.txt"}
nodes:
  a:
    route: echo/1
    with: {v: "${{ axes.draw.r * axes.load }}", deck: "${{ axes.file }}", files: {all: folder}}
    resources: {memory: 1G, named: {licence: 1}}
  b: {workflow: inner.yaml, with: {x: 2}}
)");

    for (std::string& text : literals_in({"tests/workflow", "tests/reading"})) {
        std::erase_if(text, [](char byte) { return byte == "»"[0] || byte == "»"[1]; });
        if (text.find(": ") == std::string::npos) {
            continue;
        }

        const std::string version = "version: tenon.workflow/1\n";
        target.seeds.push_back(text.starts_with("version") ? text : version + text);
        if (text.starts_with('{')) {
            target.seeds.push_back("version: echo/1\nv: ${{ axes.x }}\naxes:\n  x: " + text);
        }
    }
    return target;
}

}  // namespace tenon::fuzz
