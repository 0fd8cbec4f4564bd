#include "tenon/store/root.hpp"

#include "store_scratch.hpp"

using namespace tenon;
using namespace tenon::test;

BOOST_FIXTURE_TEST_SUITE(root_tests, StoreScratch)

BOOST_AUTO_TEST_CASE(a_standalone_run_shares_through_its_parent) {
    BOOST_TEST(store::find_root(path("outputs/a")) == path("outputs"));
    BOOST_TEST(store::find_root(path("outputs/a/")) == path("outputs"));
    BOOST_TEST(capture("outputs/a").reference.root == "..");
}

BOOST_AUTO_TEST_CASE(an_enclosing_output_is_known_by_its_content_and_never_by_a_name) {
    const std::vector<std::tuple<std::string, std::string, bool>> cases = {
        {"authored.json", R"({"version": "tenon.workflow/1"})", true},
        {"authored.json", R"({"version": "schemaxis.workflow/1"})", true},
        {"run.schema.json", R"({"version": "tenon.run-schema/1"})", true},
        {"result.json", R"({"protocol": "schemaxis.adaptor-execution/1"})", true},
        {"authored.json", R"({"version": "demo/1"})", false},
        {"authored.json", R"(["tenon.workflow/1"])", false},
        {"authored.json", "not JSON", false},
        {"authored.json/inner", "", false},
        {"run.schema.json", R"({"version": 1})", false},
        {"result.json", R"({"version": "schemaxis.adaptor-execution/1"})", false},
    };

    for (const auto& [name, content, encloses] : cases) {
        write("outputs/outer/" + name, content);
        BOOST_TEST(capture("outputs/outer/step").reference.root == (encloses ? "../.." : ".."),
                   content);
        BOOST_TEST(exists("outputs/schemas") == encloses);
        remove("outputs");
    }
}

BOOST_AUTO_TEST_CASE(the_outermost_enclosing_output_decides) {
    write("outputs/outer/authored.json", R"({"version": "tenon.workflow/1"})");
    write("outputs/outer/plain/inner/authored.json", R"({"version": "tenon.workflow/1"})");

    BOOST_TEST(store::find_root(path("outputs/outer/plain/inner/step")) == path("outputs"));
}

BOOST_AUTO_TEST_CASE(a_linked_document_does_not_make_an_enclosing_output) {
    write("outputs/outer/authored.json", R"({"version": "tenon.workflow/1"})");
    replace_by_link("outputs/outer/authored.json");

    BOOST_TEST(store::find_root(path("outputs/outer/step")) == path("outputs/outer"));
}

BOOST_AUTO_TEST_CASE(an_explicit_root_wins_and_must_be_an_ancestor) {
    const auto capture_under = [&](const char* directory, const char* root) {
        return store::capture(path(directory), demo_capture(), path(root)).reference.root;
    };

    BOOST_TEST(capture_under("top/x/y/a", "top/") == "../../..");
    BOOST_TEST(capture_under("top", "top") == ".");
    BOOST_TEST(schema_of("top/x/y/a") == schema_of("top"));

    for (const char* root : {"other", "top/b/deeper", "to"}) {
        BOOST_TEST(
            is_invalid("the root must be an ancestor", [&] { capture_under("top/b", root); }));
    }
    BOOST_TEST(
        is_invalid("must lie outside the store", [&] { capture_under("top/schemas/a", "top"); }));
    BOOST_TEST(is_invalid("must lie outside the store", [&] { capture("top/schemas"); }));
    BOOST_TEST(is_invalid("no parent to hold the store", [] { store::find_root("/"); }));
}

BOOST_AUTO_TEST_CASE(the_way_to_a_root_or_a_run_may_pass_through_links) {
    make_tenon_run("project/outputs/run-1");
    link("project/outputs/latest", "run-1");
    link("root-link", "project/outputs");
    link("run-link", "project/outputs/run-1");

    const std::string expected = schema_of("project/outputs/run-1/nodes/a");
    for (const char* run : {"project/outputs/latest", "root-link/run-1", "root-link/latest",
                            "run-link", "run-link/../run-1/."}) {
        BOOST_TEST(schema_of(run / Path("nodes/a")) == expected);
    }
    BOOST_TEST(capture("root-link/b").root == path("project/outputs"));
}

BOOST_AUTO_TEST_CASE(a_link_below_the_root_cannot_hand_a_reference_to_another_store) {
    make_tenon_run("ours/run");
    make_tenon_run("theirs/run");
    remove("ours/run/nodes");
    link("ours/run/nodes", path("theirs/run/nodes"));
    link("ours/alias", "run");

    BOOST_TEST(
        is_invalid("nodes: this is a link below the root", [&] { schema_of("ours/run/nodes/a"); }));
    BOOST_TEST(
        is_invalid("alias: this is a link below the root", [&] { schema_of("ours/alias"); }));
}

BOOST_AUTO_TEST_SUITE_END()
