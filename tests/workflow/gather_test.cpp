#include <random>

#include <fmt/ranges.h>

#include "study.hpp"
#include "tenon/sdk/text.hpp"

using namespace tenon;
using namespace tenon::test;

namespace {

/// `grid` has the value 10 a + b. It fails at 21, and is left out at 13.
const std::string grid_document = R"(
axes: {a: [2, 1], b: [1, 3]}
nodes:
  grid:
    route: echo/1
    if: axes.a * 10 + axes.b != 13
    with:
      v: ${{ axes.a * 10 + axes.b }}
      fail: ${{ axes.a == 2 and axes.b == 1 }}
      make: [step]
  sound: {route: echo/1, with: {v: "${{ axes.a * 10 + axes.b }}", make: [step]}}
  z:
    route: echo/1
    with:
      )";

/// Runs `z` with one field, and tests its lines.
void expect_gathered(const std::vector<std::pair<std::string, std::string>>& rows) {
    Study study;
    for (const auto& [field, lines] : rows) {
        const std::string transcript = study.run(grid_document + field);
        BOOST_TEST_INFO(field);
        BOOST_TEST(transcript.substr(transcript.find("\nz") + 1) == lines);
    }
}

/// A random graph, and beside it a plain model of what each of its cases gives.
class RandomGraph {
public:
    explicit RandomGraph(unsigned seed) : random_(seed) {
        for (int node = 0; node < 6; ++node) {
            add_node();
        }
    }

    const std::string& document() const { return document_; }

    std::string transcript() const {
        std::string lines;
        for (std::size_t node = 0; node < nodes_.size(); ++node) {
            for (const Point& point : points(nodes_[node].axes, {})) {
                const Result result = nodes_[node].at(point);
                lines += fmt::format(
                    "\nn{}{} {}", node, label(nodes_[node].axes, point),
                    result.fate.empty() ? fmt::format("v={}", result.value) : result.fate);
            }
        }
        return lines;
    }

private:
    using Point = std::array<int, 3>;
    static constexpr Point axis_sizes = {2, 3, 2};

    struct Result {
        int value = 0;
        std::string fate;  ///< "failed", "skipped", "left out", or empty.
    };

    struct Term {
        std::string text;
        unsigned axes = 0;  ///< A bit for each.
        std::function<Result(const Point&)> at;
    };

    static std::vector<Point> points(unsigned axes, const Point& start) {
        std::vector<Point> all = {start};
        for (unsigned axis = 0; axis < 3; ++axis) {
            if ((axes >> axis & 1U) == 0) {
                continue;
            }
            for (Point point : std::exchange(all, {})) {
                for (point[axis] = 1; point[axis] <= axis_sizes[axis]; ++point[axis]) {
                    all.push_back(point);
                }
            }
        }
        return all;
    }

    static std::string label(unsigned axes, const Point& point) {
        std::string text;
        for (unsigned axis = 0; axis < 3; ++axis) {
            if ((axes >> axis & 1U) != 0) {
                text += fmt::format("{}x{}={}", text.empty() ? '@' : ',', axis, point[axis]);
            }
        }
        return text;
    }

    Term axis_term() {
        const unsigned axis = random_() % 3;
        return {fmt::format("axes.x{}", axis), 1U << axis,
                [axis](const Point& point) { return Result{point[axis]}; }};
    }

    Term use_term() {
        const std::size_t index = random_() % nodes_.size();
        return {fmt::format("nodes.n{}.values.v", index), nodes_[index].axes,
                [this, index](const Point& point) {
                    const Result result = nodes_[index].at(point);
                    return result.fate == "failed" ? Result{.fate = "skipped"} : result;
                }};
    }

    Term fallback_term() {
        const Term use = use_term();
        return {fmt::format("({} ?? 5)", use.text), use.axes, [use](const Point& point) {
                    const Result result = use.at(point);
                    return result.fate == "left out" ? Result{5} : result;
                }};
    }

    Term gather_term() {
        const Term use = use_term();
        const bool tolerant = random_() % 2 == 0;
        const unsigned axis = random_() % 3;
        const bool partial = (use.axes >> axis & 1U) != 0;
        const unsigned gathered = partial ? 1U << axis : use.axes;

        const auto total = [=](const Point& point) {
            Result sum;
            for (const Point& other : points(gathered, point)) {
                const Result item = use.at(other);
                if (item.fate == "skipped" && !tolerant) {
                    return item;
                }
                sum.value += item.value;
            }
            return sum;
        };
        return {fmt::format("sum({}({}{}))", tolerant ? "ok" : "all", use.text,
                            partial ? fmt::format(", axes.x{}", axis) : ""),
                use.axes & ~gathered, total};
    }

    Term any_term() {
        constexpr std::array makers = {&RandomGraph::axis_term, &RandomGraph::use_term,
                                       &RandomGraph::fallback_term, &RandomGraph::gather_term};
        return (this->*makers[nodes_.empty() ? 0 : random_() % makers.size()])();
    }

    void add_node() {
        const Term left = any_term();
        const Term right = any_term();
        const Term condition = axis_term();
        const int left_out_at = static_cast<int>(random_() % 8);
        const int fails_at = static_cast<int>(random_() % 9);
        document_ += fmt::format(R"(
  n{0}:
    route: echo/1
    if: {1} != {2}
    with: {{v: "${{{{ {3} + {4} }}}}", fail: "${{{{ {3} + {4} == {5} }}}}"}})",
                                 nodes_.size(), condition.text, left_out_at, left.text, right.text,
                                 fails_at);

        const auto result_at = [=](const Point& point) -> Result {
            const Result a = left.at(point);
            const Result b = right.at(point);
            if (condition.at(point).value == left_out_at || a.fate == "left out" ||
                b.fate == "left out") {
                return {.fate = "left out"};
            }
            if (!a.fate.empty() || !b.fate.empty()) {
                return {.fate = "skipped"};
            }
            const int sum = a.value + b.value;
            return sum == fails_at ? Result{.fate = "failed"} : Result{sum};
        };
        nodes_.push_back({.axes = left.axes | right.axes | condition.axes, .at = result_at});
    }

    std::mt19937 random_;
    std::vector<Term> nodes_;
    std::string document_ = "axes: {x0: [1, 2], x1: [1, 2, 3], x2: [1, 2]}\nnodes:";
};

std::string without_reasons(std::string_view transcript) {
    std::vector<std::string_view> lines = split(transcript, '\n');
    for (std::string_view& line : lines) {
        line = line.substr(0, line.find(':'));
    }
    return fmt::to_string(fmt::join(lines, "\n"));
}

}  // namespace

BOOST_AUTO_TEST_SUITE(gather_tests)

BOOST_AUTO_TEST_CASE(all_gathers_in_case_order_over_every_axis_or_those_named) {
    expect_gathered({
        {"v: ${{ all(nodes.sound.values.v) }}", "z v=[21,23,11,13]"},
        {"v: ${{ all(nodes.sound.values.v, axes.b, axes.a) }}", "z v=[21,23,11,13]"},
        {"v: ${{ all(nodes.sound.values.v, axes.a) }}", "z@b=1 v=[21,11]\nz@b=3 v=[23,13]"},
        {"v: ${{ all(all(nodes.sound.values.v, axes.b)) }}", "z v=[[21,23],[11,13]]"},
        {"v: ${{ all(nodes.sound.values).v }}", "z v=[21,23,11,13]"},
        {"v: ${{ axes.b / max(all(axes.b)) == 1 }}", "z@b=1 v=false\nz@b=3 v=true"},
        {"v: ${{ all(7) }}", "z v=[7]"},
    });
}

BOOST_AUTO_TEST_CASE(all_omits_what_was_left_out_and_a_failure_skips_its_consumer) {
    expect_gathered({
        {"v: ${{ all(nodes.grid.values.v) }}", "z skipped: grid@a=2,b=1 failed"},
        {"v: ${{ all(nodes.grid.values.v, axes.b) }}",
         "z@a=2 skipped: grid@a=2,b=1 failed\nz@a=1 v=[11]"},
        {"v: ${{ all(nodes.grid.status) }}", R"(z v=["failed","succeeded","succeeded","skipped"])"},
    });
}

BOOST_AUTO_TEST_CASE(ok_keeps_the_cases_in_which_every_node_named_succeeded) {
    expect_gathered({
        {"v: ${{ ok(nodes.grid.values.v) }}", "z v=[23,11]"},
        {"v: ${{ ok(nodes.grid.values.v, axes.a) }}", "z@b=1 v=[11]\nz@b=3 v=[23]"},
        {"v: ${{ ok([axes.a, nodes.sound.values.v, nodes.grid.status]) }}",
         R"(z v=[[2,23,"succeeded"],[1,11,"succeeded"]])"},
        {"v: ${{ ok(nodes.grid.values.v ?? 0) }}", "z v=[23,11,0]"},
    });
}

BOOST_AUTO_TEST_CASE(a_gathered_object_carries_its_file) {
    expect_gathered({
        {R"(deck: "${{ min_by(ok({m: nodes.grid.values.v, f: nodes.grid.outputs.step}), 'm').f }}")",
         "z step.dat<grid@a=1,b=1/step"},
        {R"(files: {in: "${{ ok(nodes.grid.outputs.step) }}"})",
         "z in/1-step.dat<grid@a=2,b=3/step in/2-step.dat<grid@a=1,b=1/step"},
        {R"(files: {in: "${{ ok({name: format('{}', axes.a), file: nodes.grid.outputs.step}) }}"})",
         "z in/2<grid@a=2,b=3/step in/1<grid@a=1,b=1/step"},
    });
}

BOOST_AUTO_TEST_CASE(a_bad_gather_is_refused_before_the_run) {
    std::vector<Mistake> mistakes = {
        {"${{ all(axes.a, »axes.b) }}", "INVALID_EXPRESSION", "does not vary over axes.b", ""},
        {"${{ ok(axes.a, »1) }}", "INVALID_EXPRESSION", "takes only axes", "ok({a: x, b: y})"},
        {"${{ »all() }}", "INVALID_EXPRESSION", "needs what to gather", ""},
        {"${{ ok(»nodes.grid.outputs.stpe) }}", "UNKNOWN_OUTPUT", "", "did you mean 'step'?"},
        {"${{ ok(»nodes.grid.values.x) }}", "UNKNOWN_NAME", "no value 'x'", "v, w"},
    };
    for (Mistake& mistake : mistakes) {
        mistake.document = grid_document + "v: " + mistake.document;
    }
    Study().expect_refused(mistakes);
}

BOOST_AUTO_TEST_CASE(a_gather_makes_one_join_so_that_the_edges_stay_linear) {
    Study study;
    study.load(R"(
axes: {n: {from: 1, to: 2000, step: 1}}
nodes:
  a: {route: echo/1, with: {v: "${{ axes.n }}"}}
  b: {route: echo/1, with: {v: "${{ nodes.a.values.v / max(all(nodes.a.values.v)) }}"}})");

    std::size_t edges = 0;
    for (workflow::VertexId vertex = 0; vertex < study.graph().size(); ++vertex) {
        edges += study.graph().waits_for(vertex).size();
    }
    BOOST_TEST(study.graph().size() == 4001U);
    BOOST_TEST(edges == 6000U);
}

BOOST_AUTO_TEST_CASE(random_graphs_in_any_finishing_order_agree_with_a_plain_model) {
    Study study;
    for (unsigned seed = 0; seed < 200; ++seed) {
        const RandomGraph graph(seed);
        study.seed = seed;
        BOOST_TEST_INFO(graph.document());
        BOOST_TEST_REQUIRE(without_reasons(study.run(graph.document())) == graph.transcript());
    }
}

BOOST_AUTO_TEST_SUITE_END()
