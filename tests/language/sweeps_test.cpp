#include <random>
#include <set>
#include <span>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "tenon/sdk/text.hpp"
#include "tenon/support/checks.hpp"
#include "tenon/support/project.hpp"

using namespace tenon;
using namespace tenon::test;

namespace {

/// `make` writes the value of `n` and then runs `script`. `join` lists the files of a gather.
std::string sweep(std::string_view axis, std::string_view script = "true",
                  std::string_view gather = "all", std::string_view keys = "") {
    return fmt::format(R"(version: tenon.workflow/1
axes:
  n: {}
nodes:
  make:
    route: tenon.command/1
    {}
    with:
      env: {{N: "${{{{ axes.n }}}}"}}
      shell: |
        echo "$N" > n.txt
        {}
      outputs: {{n: n.txt}}
  join:
    route: tenon.command/1
    with:
      files: {{parts: "${{{{ {}(nodes.make.outputs.n) }}}}"}}
      shell: cat parts/* | paste -sd ' ' > all.txt
      outputs: {{all: all.txt}}
)",
                       axis, keys, script, gather);
}

std::string joined(const RunReply& run) {
    return std::string(trimmed(run.output("join", "all.txt")));
}

}  // namespace

BOOST_AUTO_TEST_SUITE(sweeps_tests)

BOOST_AUTO_TEST_CASE(replicates_give_their_own_results_and_each_is_reused) {
    const Project project;
    project.write("inner.yaml", R"(version: tenon.workflow/1
nodes:
  draw:
    route: tenon.command/1
    with: {argv: [od, -An, -N16, -tx8, /dev/urandom], stdout: n.txt, outputs: {n: n.txt}}
outputs: {n: "${{ nodes.draw.outputs.n }}"}
)");
    const auto run_with = [&](std::string_view trials) {
        project.write("flow.yaml", fmt::format("axes: {{trial: {}}}", trials) + R"(
version: tenon.workflow/1
nodes:
  plain:
    route: tenon.command/1
    each: [trial]
    with: {argv: [od, -An, -N16, -tx4, /dev/urandom], stdout: n.txt, outputs: {n: n.txt}}
  nested: {workflow: inner.yaml, each: [trial]}
  join:
    route: tenon.command/1
    with:
      files: {parts: "${{ all(nodes.plain.outputs.n) + all(nodes.nested.outputs.n) }}"}
      shell: sort -u parts/* > all.txt
      outputs: {all: all.txt}
)");
        return project.run_ok({"-j", "1"});
    };

    const std::string five = joined(run_with("[1, 2, 3, 4, 5]"));
    BOOST_TEST(split_lines(five).size() == 10U);

    const RunReply six = run_with("[6, 5, 4, 3, 2, 1]");
    BOOST_TEST(six.count("cached") == 10);
    BOOST_TEST(split_lines(joined(six)).size() == 12U);
}

BOOST_AUTO_TEST_CASE(a_repeated_value_is_refused_in_favour_of_each) {
    const Project project;
    project.write("flow.yaml", sweep("[1, 1, 1, 1, 1]"));
    const RunReply run = project.run();
    BOOST_TEST(run.status == 2);
    BOOST_TEST(contains(run.fault().hint, "each"));
}

BOOST_AUTO_TEST_CASE(a_gather_is_in_case_order_whatever_finishes_first) {
    const Project project;
    project.write("flow.yaml",
                  sweep("[12, 3, 10, 1, 9, 2, 11, 8, 4, 7, 5, 6]", "sleep 0.0$((RANDOM % 6))"));

    std::set<std::string> tables;
    for (const char* jobs : {"1", "3", "12"}) {
        const RunReply run = project.run_ok({"-j", jobs, "--cache", "off"});
        BOOST_TEST(joined(run) == "12 3 10 1 9 2 11 8 4 7 5 6");
        tables.insert(read_file(run.directory / "results.csv"));
    }
    BOOST_TEST(tables.size() == 1U);
}

BOOST_AUTO_TEST_CASE(a_range_has_exactly_the_values_that_one_would_list) {
    const std::vector<std::pair<std::string, std::string>> rows = {
        {"{from: 0.8, to: 1.0, step: 0.1}", "0.8 0.9 1"},
        {"{from: 0, to: 0.3, step: 0.1}", "0 0.1 0.2 0.3"},
        {"{from: 0.3, to: -0.1, step: -0.1}", "0.3 0.2 0.1 0 -0.1"},
        {"{from: 1, to: 2, step: 0.35}", "1 1.35 1.7"},
        {"{from: 1e-9, to: 3e-9, step: 1e-9}", "1e-09 2e-09 3e-09"},
        {"{from: 0, to: 0.9, count: 4}", "0 0.3 0.6 0.9"},
        {"{from: 0.01, to: 1e3, count: 6, scale: log}", "0.01 0.1 1 10 100 1000"},
    };

    const Project project;
    for (const auto& [range, values] : rows) {
        project.write("flow.yaml", sweep(range));
        BOOST_TEST(joined(project.run_ok()) == values);

        project.write("flow.yaml", sweep(fmt::format("[{}]", fmt::join(split(values, ' '), ","))));
        BOOST_TEST(project.run_ok().count("succeeded") == 0, range);
    }
}

BOOST_AUTO_TEST_CASE(an_edited_sweep_runs_only_the_values_that_are_new) {
    const Project project;
    std::mt19937 random(5);
    std::vector<int> pool = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14};
    std::set<int> seen;

    for (int round = 0; round < 8; ++round) {
        std::ranges::shuffle(pool, random);
        const std::span<const int> values(pool.data(), 2 + random() % 5);

        // The same values come from a list, from a list spelt otherwise, and from a table.
        project.write("cases.csv", fmt::format("n\n{}\n", fmt::join(values, "\n")));
        const std::array<std::string, 3> forms = {fmt::format("[{}]", fmt::join(values, ", ")),
                                                  fmt::format("[{}.0]", fmt::join(values, "e0, ")),
                                                  "{table: cases.csv}"};
        std::string document = sweep(forms[round % 3]);
        if (round % 3 == 2) {
            document.replace(document.find("axes.n"), 6, "axes.n.n");
        }
        project.write("flow.yaml", document);

        const std::size_t seen_before = seen.size();
        seen.insert(values.begin(), values.end());
        const RunReply run = project.run_ok();
        BOOST_TEST(run.count("succeeded") == static_cast<int>(seen.size() - seen_before) + 1);
        BOOST_TEST(joined(run) == fmt::to_string(fmt::join(values, " ")));
    }
}

BOOST_AUTO_TEST_CASE(a_new_file_under_a_glob_runs_alone) {
    const Project project;
    project.write("in/b.txt", "b");
    project.write("in/d.txt", "d");
    project.write("flow.yaml", R"(version: tenon.command/1
axes: {file: {glob: "**/*.txt"}}
files: {in: "${{ axes.file }}"}
argv: [cp, in, out.txt]
outputs: {out: out.txt}
)");
    BOOST_TEST(project.run_ok().count("succeeded") == 2);
    BOOST_TEST(project.run_ok().up_to_date());

    project.write("in/a.txt", "a");
    BOOST_TEST(project.run_ok().cases_with("succeeded") == "command@file=in+a.txt");
}

BOOST_AUTO_TEST_CASE(an_axis_from_a_node_runs_only_what_its_new_list_adds) {
    const Project project;
    project.write("flow.yaml", sweep("${{ nodes.scan.values.found }}") + R"(
  scan:
    route: tenon.command/1
    with: {files: {in: found.json}, argv: [cp, in, v.json], values: v.json}
)");
    project.write("found.json", R"({"found": [3, 1]})");
    BOOST_TEST(joined(project.run_ok()) == "3 1");
    BOOST_TEST(project.run_ok().up_to_date());

    project.write("found.json", R"({"found": [1, 2, 3.0]})");
    const RunReply edited = project.run_ok();
    BOOST_TEST(edited.cases_with("succeeded") == "join make@n=2 scan");
    project.require_verifies(edited.directory);

    project.write("found.json", R"({"found": 7})");
    const RunReply broken = project.run();
    BOOST_TEST(broken.status == 1);
    BOOST_TEST(broken.fault().line == 3);
    project.require_verifies(broken.directory);
}

BOOST_AUTO_TEST_CASE(two_failures_in_ten_keep_ten_rows_and_only_those_two_run_again) {
    Project project;
    const std::string ten = "{from: 1, to: 10, step: 1}";
    const std::string script = R"(if [[ " $BROKEN " == *" $N "* ]]; then exit 3; fi)";
    const auto run_with = [&](const char* gather, const char* allowance, const char* broken) {
        project.env["BROKEN"] = broken;
        project.write("flow.yaml",
                      sweep(ten, script, gather,
                            fmt::format("pass_env: [BROKEN]\n    allow_failure: {}", allowance)));
        return project.run();
    };

    const RunReply strict = run_with("all", "false", "3 7");
    BOOST_TEST(strict.status == 1);
    BOOST_TEST(strict.cases_with("skipped") == "join");
    BOOST_TEST(strict.record("results.json").at("rows").as_array().size() == 10U);
    BOOST_TEST(contains(read_file(strict.directory / "results.csv"), "\n3,failed\n4,succeeded\n"));

    const RunReply tolerant = run_with("ok", "10%", "3 7");
    BOOST_TEST(tolerant.status == 1);
    BOOST_TEST(tolerant.count("cached") == 8);
    BOOST_TEST(joined(tolerant) == "1 2 4 5 6 8 9 10");

    const RunReply allowed = run_with("ok", "20%", "3 7");
    BOOST_TEST(allowed.status == 0);
    BOOST_TEST(allowed.cases_with("failed") == "make@n=3 make@n=7");
    project.require_verifies(allowed.directory);

    const RunReply mended = run_with("ok", "false", "none");
    BOOST_TEST(mended.cases_with("succeeded") == "join make@n=3 make@n=7");
    BOOST_TEST(joined(mended) == "1 2 3 4 5 6 7 8 9 10");
}

BOOST_AUTO_TEST_CASE(ok_gathers_around_every_way_of_failing) {
    const Project project;
    project.write("flow.yaml",
                  sweep("[fine, exits, killed, slow, forgets, unfit, good]",
                        "case $N in exits) exit 1;; killed) kill -9 $$;; slow) sleep 60;; "
                        "forgets) rm n.txt;; esac",
                        "ok", R"(allow_failure: true
    timeout: ${{ '100ms' if axes.n == 'slow' else '1m' }}
    require: axes.n != 'unfit')"));

    const RunReply run = project.run_ok();
    BOOST_TEST(joined(run) == "fine good");
    BOOST_TEST(run.count("failed") == 4);
    BOOST_TEST(run.cases_with("timed_out") == "make@n=slow");
}

BOOST_AUTO_TEST_SUITE_END()
