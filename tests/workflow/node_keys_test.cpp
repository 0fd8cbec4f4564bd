#include "study.hpp"

using namespace tenon;
using namespace tenon::test;
using namespace std::chrono_literals;

namespace {

std::string node_with(const std::string& keys) {
    return "axes: {n: [2]}\nnodes:\n  a:\n    route: echo/1\n    " + keys;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(node_keys_tests)

BOOST_AUTO_TEST_CASE(if_leaves_out_a_case_and_what_needs_it_and_a_fallback_joins_the_branches) {
    Study().expect({
        {R"(
axes: {n: [0, 4]}
nodes:
  big: {route: echo/1, if: axes.n > 2, with: {v: "${{ 8 / axes.n }}", make: [f]}}
  small: {route: echo/1, if: "${{ not axes.n > 2 }}", with: {v: small, make: [f]}}
  user: {route: echo/1, with: {v: "${{ nodes.big.values.v }}", w: "${{ 1 / axes.n }}"}}
  join:
    route: echo/1
    with:
      v: ${{ nodes.big.values.v ?? nodes.small.values.v }}
      deck: ${{ nodes.big.outputs.f ?? nodes.small.outputs.f }}
      files: {extra: "${{ nodes.big.outputs.f ?? null }}"})",
         R"(
big@n=0 left out
big@n=4 v=2
small@n=0 v="small"
small@n=4 left out
user@n=0 left out
user@n=4 v=2 w=0.25
join@n=0 v="small" f.dat<small@n=0/f
join@n=4 v=2 extra<big@n=4/f f.dat<big@n=4/f)"},
        {R"(
nodes:
  probe: {route: echo/1, with: {v: 1}}
  fine: {route: echo/1, if: nodes.probe.values.v > 1, with: {v: 2}}
  never: {route: echo/1, if: false, with: {deck: absent.inp}}
  join: {route: echo/1, with: {v: "${{ nodes.fine.values.v ?? nodes.probe.values.v }}"}})",
         "\nprobe v=1\nfine left out\nnever left out\njoin v=1"},
    });
}

BOOST_AUTO_TEST_CASE(a_failure_skips_its_consumers_but_its_status_can_be_read) {
    Study().expect({{R"(
nodes:
  a: {route: echo/1, with: {fail: true}}
  user: {route: echo/1, with: {v: "${{ nodes.a.values.v ?? 0 }}"}}
  later: {route: echo/1, with: {v: "${{ nodes.user.values.v }}"}}
  rescue: {route: echo/1, if: nodes.a.status == 'failed', with: {v: "${{ nodes.user.status }}"}}
  either:
    route: echo/1
    with: {v: "${{ nodes.a.values.v if nodes.a.status == 'succeeded' else 'none' }}"})",
                     R"(
a failed
user skipped: a failed
later skipped: user was skipped
rescue v="skipped"
either v="none")"}});
}

BOOST_AUTO_TEST_CASE(a_cached_case_reads_as_succeeded) {
    Study study;
    study.load(R"(
nodes:
  a: {route: echo/1}
  b: {route: echo/1, with: {v: "${{ nodes.a.status }}"}})");
    study.graph().finish(0, {.status = workflow::Status::cached});

    const auto step = std::get<workflow::Step>(study.graph().resolve(1, {}));
    BOOST_TEST(step.parameters.at("v") == "succeeded");
}

BOOST_AUTO_TEST_CASE(needs_waits_for_the_cases_that_share_its_axes_and_adds_no_axis) {
    Study().expect({{R"(
axes: {n: [1, 2, 3]}
nodes:
  a: {route: echo/1, if: axes.n < 3, with: {fail: "${{ axes.n == 2 }}"}}
  beside: {route: echo/1, needs: a, each: n}
  after: {route: echo/1, needs: [a]})",
                     R"(
a@n=1
a@n=2 failed
a@n=3 left out
beside@n=1
beside@n=2 skipped: a@n=2 failed
beside@n=3 left out
after skipped: a@n=2 failed)"}});
}

BOOST_AUTO_TEST_CASE(an_unmet_requirement_keeps_the_values_and_says_what_they_were) {
    Study study;
    study.expect({{R"(
inputs: {limit: 2}
axes: {n: [1, 3]}
nodes:
  a:
    route: echo/1
    with: {v: "${{ axes.n }}"}
    require: [values.v < inputs.limit, "${{ values.v > 0 }}"]
  b: {route: echo/1, with: {v: "${{ nodes.a.values.v }}"}})",
                   R"(
a@n=1 v=1
a@n=3 v=3 failed: the requirement values.v < inputs.limit is not met: values.v is 3, inputs.limit is 2
b@n=1 v=1
b@n=3 skipped: a@n=3 failed)"}});

    const Fault fault = study.graph().unmet_requirements(1, {{"v", 9}}).at(0);
    BOOST_TEST(fault.code == "REQUIREMENT_UNMET");
    BOOST_TEST(fault.line == 9);
    BOOST_TEST(fault.node == "a@n=3");
}

BOOST_AUTO_TEST_CASE(a_fault_that_only_a_value_reveals_fails_that_case_alone) {
    Study().expect({{R"(
axes: {n: [0, 1, -1]}
nodes:
  a: {route: echo/1, with: {v: "${{ axes.n }}"}}
  b: {route: echo/1, with: {count: "${{ 1 / nodes.a.values.v }}"}})",
                     R"(
a@n=0 v=0
a@n=1 v=1
a@n=-1 v=-1
b@n=0 failed: division by zero: 1 / 0
b@n=1
b@n=-1 failed: 'count' must be at least 0, not -1)"}});
}

BOOST_AUTO_TEST_CASE(allow_failure_is_a_share) {
    Study study;
    for (const auto& [written, share] :
         std::map<std::string, double>{{"true", 1}, {"false", 0}, {"5%", 0.05}, {"100 %", 1}}) {
        study.load(node_with("allow_failure: " + written));
        BOOST_TEST(study.workflow().nodes().at(0).allowed_failures == share);
    }
}

BOOST_AUTO_TEST_CASE(the_policy_of_a_case_may_use_its_axes_and_is_no_parameter) {
    Study study;
    study.write("lib/model.py", "");
    study.run(node_with(R"(timeout: ${{ axes.n }}h30m
    retries: {count: 3, delay: 500ms, backoff: 2}
    resources: {cpus: "${{ axes.n }}", tasks: 4, memory: 1.5G, gpus: 1, named: {licence: 1}}
    cache: false
    observe: false
    depends: [./lib/model.py]
    inherit_env: [A]
    pass_env: [B]
    secrets: [C])"));

    const workflow::Step& step = study.step("a@n=2");
    const workflow::Policy& policy = step.policy;
    const workflow::Resources resources{2, 4, 3UL << 29, 1, {{"licence", 1}}};
    BOOST_TEST(compact_json(step.parameters) == R"({"version":"echo/1"})");
    BOOST_TEST((policy.timeout == 150min && policy.resources == resources));
    BOOST_TEST((policy.retries.count == 3 && policy.retries.delay == 500ms));
    BOOST_TEST((policy.retries.backoff == 2 && policy.cache == false && !policy.observe));
    BOOST_TEST(policy.depends.at(0) == "lib/model.py");
    BOOST_TEST(policy.inherit_env.at(0) + policy.pass_env.at(0) + policy.secrets.at(0) == "ABC");
}

BOOST_AUTO_TEST_CASE(a_bad_key_is_placed) {
    std::vector<Mistake> mistakes = {
        {"»timout: 1m", "UNKNOWN_KEY", "a node has no key 'timout'", "did you mean 'timeout'?"},
        {"»script: x", "UNKNOWN_KEY", "", "go under `with`"},
        {"timeout: »soon", "INVALID_VALUE", "not a duration", "90s"},
        {"timeout: »0s", "INVALID_VALUE", "longer than zero", ""},
        {"retries: »-1", "INVALID_VALUE", "at least 0", ""},
        {"resources: {»cpu: 2}", "UNKNOWN_KEY", "", "did you mean 'cpus'?"},
        {"resources: {cpus: »'${{ axes.n - 2 }}'}", "INVALID_VALUE", "at least 1", ""},
        {"resources: {memory: »lots}", "INVALID_VALUE", "amount of memory", "4G"},
        {"resources: {memory: »4000}", "INVALID_VALUE", "4000 bytes", "with its unit"},
        {"cache: »no", "WRONG_TYPE", "true or false", ""},
        {"allow_failure: »0.05", "INVALID_VALUE", "not a share", "%"},
        {"allow_failure: »101%", "INVALID_VALUE", "not a share", "100%"},
        {"depends: [»nothing.py]", "MISSING_FILE", "nothing.py", ""},
        {"secrets: [»A=1]", "INVALID_VALUE", "", "letters"},
        {"pass_env: [A]\n    secrets: »[A]", "DUPLICATE_VALUE", "both", ""},
        {"needs: [»b]", "UNKNOWN_NAME", "there is no node 'b'", ""},
        {"each: [»axes.n]", "UNKNOWN_NAME", "there is no axis", "n"},
        {"if: »axes.n", "WRONG_TYPE", "`if` needs true or false", "compare"},
        {"if: »1", "WRONG_TYPE", "must be an expression", ""},
        {"if: ${{ axes.n }} »> 1", "INVALID_EXPRESSION", "text follows it", ""},
        {"require: [»values.x > 1]", "UNKNOWN_NAME", "no value 'x'", "v, w"},
        {"require: »nodes.a.values.v > 1", "CYCLE", "a -> a", "values.x"},
    };
    for (Mistake& mistake : mistakes) {
        mistake.document = node_with(mistake.document);
    }
    Study().expect_refused(mistakes);
}

BOOST_AUTO_TEST_CASE(slurm_maps_add_up_from_the_top_inwards_and_the_innermost_has_the_last_word) {
    Study study;
    study.write("inner.yaml", R"(version: tenon.workflow/1
slurm: {qos: inner, nodes: 3}
nodes:
  deep: {route: echo/1, slurm: {nodes: 2}})");
    study.run(R"(
inputs: {queue: short}
executor: slurm
slurm: {partition: "${{ inputs.queue }}", account: lab, exclusive: true}
nodes:
  plain: {route: echo/1}
  own: {route: echo/1, executor: local, slurm: {partition: long, exclusive: false, account: null}}
  held: {workflow: inner.yaml, slurm: {qos: outer, time: "1:00:00"}})");

    const auto options_of = [&](const std::string& id) {
        std::string text;
        for (const auto& [name, value] : study.step(id).policy.slurm) {
            text += ' ' + name + (value ? '=' + *value : "");
        }
        return text;
    };
    BOOST_TEST(options_of("plain") == " account=lab exclusive partition=short");
    BOOST_TEST(options_of("own") == " partition=long");
    BOOST_TEST(options_of("held.deep") ==
               " account=lab exclusive nodes=2 partition=short qos=inner time=1:00:00");
    BOOST_TEST((study.step("held.deep").policy.executor == workflow::Executor::slurm));
    BOOST_TEST((study.step("own").policy.executor == workflow::Executor::local));

    study.run("version: echo/1\nslurm: {account: lab}\nv: 1");
    BOOST_TEST(options_of("echo") == " account=lab");
}

BOOST_AUTO_TEST_CASE(the_slurm_map_cannot_set_what_tenon_relies_on_under_any_spelling) {
    Study().expect_refused({
        {node_with("executor: »pbs"), "INVALID_VALUE", "", ""},
        {node_with("slurm: {output: »x}"), "INVALID_VALUE", "cannot set --output", "tenon logs"},
        {node_with("slurm: {arr: »1-5}"), "INVALID_VALUE", "cannot set --array", ""},
        {node_with("slurm: {ntasks: »2}"), "INVALID_VALUE", "--ntasks", "resources"},
        {node_with("slurm: {wrap: »\"${{ axes.n }}\"}"), "INVALID_VALUE", "--wrap", ""},
        {node_with("slurm: {comment: »\"a\\nb\"}"), "INVALID_VALUE", "one line", ""},
        {node_with("slurm: {nodes: »[1]}"), "WRONG_TYPE", "", ""},
        {node_with("slurm: {»--partition: a}"), "INVALID_VALUE", "", "leading dashes"},
        {node_with("slurm: {»job-name=x: a}"), "INVALID_VALUE", "", "long name"},
        {"slurm: {export: »NONE}\nnodes: {a: {route: echo/1}, b: {route: echo/1}}", "INVALID_VALUE",
         "--export", "pass_env"},
    });
}

BOOST_AUTO_TEST_SUITE_END()
