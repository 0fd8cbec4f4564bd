#include "command_project.hpp"
#include "tenon/sdk/directory.hpp"

using namespace tenon;
using namespace tenon::test;

BOOST_AUTO_TEST_SUITE(reading_tests)

namespace {

constexpr const char* latest = "outputs/latest";

}  // namespace

BOOST_FIXTURE_TEST_CASE(show_gives_the_verdict_the_table_and_the_failures, CommandProject) {
    run();

    const std::string shown = text({"show", latest});
    BOOST_TEST(shown.starts_with("failed: outputs/run-"), shown);
    BOOST_TEST(contains(shown, "(2 succeeded, 1 failed, 1 skipped; "));
    BOOST_TEST(contains(shown,
                        "side  status     square.area\n"
                        "1     succeeded  1\n"
                        "2     succeeded  4\n"
                        "3     failed\n"));
    BOOST_TEST(contains(shown, "square@side=3  bash exited with status 4"));

    BOOST_TEST(part({"show", latest}, "/status") == "\"failed\"");
    BOOST_TEST(part({"show", latest}, "/counts/skipped") == "1");
    BOOST_TEST(part({"show", latest}, "/inputs/unit") == "\"mm\"");
    BOOST_TEST(part({"show", latest}, "/results/rows/1/square.area") == "4");
    BOOST_TEST(part({"show", latest}, "/failures/0/node") == "\"square@side=3\"");
}

BOOST_FIXTURE_TEST_CASE(a_long_table_is_cut_and_keeps_case_order, CommandProject) {
    write("flow.yaml",
          "version: tenon.workflow/1\n"
          "axes: {n: {from: 1, to: 100, step: 1}}\n"
          "nodes: {a: {route: tenon.command/1, if: axes.n < 0, with: {shell: ls}}}\n");
    run_ok();

    const std::string shown = text({"show", latest});
    BOOST_TEST(contains(shown, "20   skipped\n...\n81   skipped\n"));
    BOOST_TEST(contains(shown, "all 100 rows and 2 columns are in outputs/run-"));
    BOOST_TEST(part({"show", latest, "a"}, "/cases/1/node_id") == "\"a@n=2\"");
    BOOST_TEST(contains(text({"why", latest, "a"}), "a@n=3  and 97 more: skipped\n"));
}

BOOST_FIXTURE_TEST_CASE(show_lists_a_nodes_cases_or_all_of_one_case, CommandProject) {
    run();
    BOOST_TEST(text({"show", latest, "square"}).starts_with("square: 2 succeeded, 1 failed\n"));

    const std::vector<std::string> one = {"show", latest, "square@side=2"};
    const std::string shown = text(one);
    for (const char* expected : {"square@side=2: succeeded\n", R"("SIDE":"2")", "  area  4\n",
                                 "  values  passed\n", "square@side=2/outputs/values.json\n"}) {
        BOOST_TEST(contains(shown, expected));
    }
    BOOST_TEST(part(one, "/cases/0/values") == R"({"area":4})");
    BOOST_TEST(part(one, "/details/parameters/env/UNIT") == "\"mm\"");

    const bool was_observed = part(one, "/cases/0/observation/state") == "\"observed\"";
    BOOST_TEST((shown.find("\nobserved reads\n") != std::string::npos) == was_observed);

    BOOST_TEST(contains(text({"show", latest, "square@side=3"}), "faults\n  COMMAND_FAILED"));
    BOOST_TEST(text({"show", latest, "total"}).starts_with("total: skipped\n"));
}

BOOST_FIXTURE_TEST_CASE(an_unknown_node_or_case_gets_its_near_miss, CommandProject) {
    run();
    for (const char* command : {"show", "why", "logs"}) {
        BOOST_TEST(refusal({command, latest, "sqare"}) ==
                   "2 UNKNOWN_NODE: the run has no node 'sqare' (did you mean 'square'?)");
        BOOST_TEST(contains(refusal({command, latest, "square@sid=2"}),
                            "no case 'square@sid=2' (did you mean 'square@side=2'?)"));
        BOOST_TEST(contains(refusal({command, latest, "../nodes/total"}), "2 UNKNOWN_NODE"));
    }
}

BOOST_FIXTURE_TEST_CASE(a_link_inside_a_run_is_not_followed, CommandProject) {
    run();
    shell(
        "mv outputs/latest/nodes/square@side=1 moved; "
        "ln -s \"$PWD/moved\" outputs/latest/nodes/square@side=1");

    for (const char* command : {"show", "why", "logs"}) {
        BOOST_TEST(contains(refusal({command, latest, "square@side=1"}), "passes through a link"));
    }
}

BOOST_FIXTURE_TEST_CASE(why_groups_equal_reasons_and_names_what_changed, CommandProject) {
    run();
    run({"--set", "unit=cm"});

    const std::string reason = "  the parameter env.UNIT changed from \"mm\" to \"cm\"\n";
    const std::string shown = text({"why", latest, "square"});
    BOOST_TEST(contains(shown, "square@side=1  square@side=2: succeeded\n" + reason));
    BOOST_TEST(contains(shown, "square@side=3: failed\n" + reason + "  bash exited with status 4"));
    BOOST_TEST(contains(text({"why", latest, "total"}), "square@side=3 failed"));

    BOOST_TEST(part({"why", latest, "square"}, "/explanations/0/cases") ==
               R"(["square@side=1","square@side=2"])");
}

BOOST_FIXTURE_TEST_CASE(logs_prints_both_streams_also_of_a_cached_case, CommandProject) {
    run();
    BOOST_TEST(run().count("cached") == 2);

    BOOST_TEST(text({"logs", latest, "square@side=1"}) == "side 1 mm\n");
    BOOST_TEST(text({"logs", latest, "square@side=1", "-f"}) == "side 1 mm\n");
    BOOST_TEST(text({"logs", latest, "square@side=3", "-f"}) == "side 3 mm\ntoo large\n");
    BOOST_TEST(text({"logs", latest, "square"}) == "side 1 mm\nside 2 mm\nside 3 mm\ntoo large\n");
    BOOST_TEST(text({"logs", latest, "total"}) == "");

    BOOST_TEST(part({"logs", latest, "square"}, "/cases/2/stderr/text") == R"("too large\n")");
    BOOST_TEST(contains(refusal({"logs", latest, "square", "-f"}), "-f follows one case"));
}

BOOST_FIXTURE_TEST_CASE(runs_lists_the_newest_first, CommandProject) {
    BOOST_TEST(text({"runs"}) == "there are no runs in outputs\n");

    run();
    const Path newest = run_ok({"--set", "limit=0"}).directory;

    BOOST_TEST(part({"runs"}, "/runs/0/run") == '"' + newest.string() + '"');
    BOOST_TEST(part({"runs", "outputs"}, "/runs/0/latest") == "true");
    BOOST_TEST(part({"runs", "-o", "outputs"}, "/runs/1/status") == "\"failed\"");
    BOOST_TEST(contains(text({"runs"}), "2 succeeded, 1 failed, 1 skipped\n"));
}

BOOST_FIXTURE_TEST_CASE(describe_gives_fields_and_an_example, CommandProject) {
    const std::string shown = text({"describe", "tenon.command/1"});
    BOOST_TEST(contains(shown, "  argv: list\n      The program and its arguments."));
    BOOST_TEST(contains(shown, "\nexample.yaml\n"));

    BOOST_TEST(part({"describe", "tenon.command/1"}, "/fields/0/name") == "\"argv\"");
    BOOST_TEST(contains(text({"describe", "tenon.workflow/1"}), "  nodes: map (required)\n"));
}

BOOST_FIXTURE_TEST_CASE(schema_prints_either_flavour_and_leaves_no_evidence, CommandProject) {
    const auto has_axes = [&](std::vector<std::string> arguments) {
        return parse_json(text(std::move(arguments))).at("properties").as_object().contains("axes");
    };
    BOOST_TEST(has_axes({"schema", "tenon.command/1"}));
    BOOST_TEST(!has_axes({"schema", "tenon.command/1", "--expanded"}));
    BOOST_TEST(has_axes({"schema", "tenon.workflow/1", "--json"}));
    BOOST_TEST(contains(refusal({"schema", "tenon.workflow/1", "--expanded"}), "NO_SCHEMA"));
    BOOST_TEST(list_directory(directory()).size() == 1);

    BOOST_TEST(text({"schema", "tenon.command/1", "--bundle", "one"}) ==
               "one/command.schema.json\n");
    BOOST_TEST(part({"schema", "tenon.workflow/1", "--bundle", "all"}, "/provider") ==
               "\"workflow\"");
    BOOST_TEST(part({"store", "read", "all/bundle.json"}, "/authored") == "true");
}

BOOST_AUTO_TEST_SUITE_END()
