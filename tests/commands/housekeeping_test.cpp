#include "command_project.hpp"
#include "tenon/sdk/directory.hpp"

using namespace tenon;
using namespace tenon::test;

BOOST_AUTO_TEST_SUITE(housekeeping_tests)

namespace {

/// Two runs, each with a source and a cache entry of its own.
struct TwoRuns : CommandProject {
    TwoRuns() {
        write("flow.yaml",
              "version: tenon.command/1\nfiles: {in: in.txt}\nargv: [cp, in, out]\n"
              "outputs: {out: out}\n");
        write("in.txt", "older");
        older = run_ok().directory.string();
        write("in.txt", "the newer");
        newer = run_ok().directory.string();
    }

    std::size_t pooled_sources() const {
        return list_directory(path("outputs/.tenon/sources")).size();
    }

    std::string older;
    std::string newer;
};

}  // namespace

BOOST_FIXTURE_TEST_CASE(remove_moves_latest_back_and_leaves_the_rest_whole, TwoRuns) {
    const std::string schemas = shell("sha256sum outputs/schemas/*");
    BOOST_TEST(pooled_sources() == 2);

    BOOST_TEST(part({"remove", "outputs/latest", newer}, "/removed") == "[\"" + newer + "\"]");
    BOOST_TEST(resolved_path(path("outputs/latest")).string() == older);
    BOOST_TEST(pooled_sources() == 1);
    require_verifies(older);

    BOOST_TEST(text({"remove", older}).starts_with("removed outputs/run-"));
    BOOST_TEST(part({"runs"}, "/runs") == "[]");
    BOOST_TEST(shell("sha256sum outputs/schemas/*") == schemas);
}

BOOST_FIXTURE_TEST_CASE(remove_deletes_nothing_unless_all_are_runs_of_a_root, TwoRuns) {
    text({"export", older, "run-exported"});
    write("mine/run.log.jsonl", "");

    for (const char* other :
         {"outputs", "outputs/schemas", "outputs/cache", "run-exported", "mine", "nowhere"}) {
        BOOST_TEST(contains(refusal({"remove", older, other}), "2 NOT_A_RUN"));
    }
    require_verifies(older);
    require_verifies("run-exported");
}

BOOST_FIXTURE_TEST_CASE(prune_follows_its_rules_and_touches_no_run, TwoRuns) {
    BOOST_TEST(part({"cache", "stats"}, "/entries") == "2");
    BOOST_TEST(part({"cache", "prune"}, "/removed") == "0");
    BOOST_TEST(part({"cache", "prune", "--older-than", "1d"}, "/removed") == "0");
    BOOST_TEST(part({"cache", "prune", "--max-size", "1G"}, "/removed") == "0");

    BOOST_TEST(contains(text({"cache", "prune", "--max-size", "0", "--dry-run"}),
                        "would remove 2 entries"));
    BOOST_TEST(part({"cache", "stats", "--cache-dir", "outputs/cache"}, "/entries") == "2");

    shell("touch -d '3 days ago' \"$(ls -d outputs/cache/* | head -n 1)\"");
    BOOST_TEST(part({"cache", "prune", "--older-than", "2d"}, "/removed") == "1");
    BOOST_TEST(part({"cache", "prune", "-o", "outputs", "--max-size", "1"}, "/removed") == "1");
    BOOST_TEST(text({"cache", "stats"}) == "outputs/cache: 0 entries, 0 B\n");

    require_verifies(older);
    require_verifies(newer);
}

BOOST_FIXTURE_TEST_CASE(prune_drops_the_sources_of_runs_deleted_by_hand, TwoRuns) {
    remove_tree(older);
    text({"cache", "prune", "--dry-run"});
    BOOST_TEST(pooled_sources() == 2);
    text({"cache", "prune"});
    BOOST_TEST(pooled_sources() == 1);
}

BOOST_FIXTURE_TEST_CASE(cache_verify_names_a_damaged_entry, TwoRuns) {
    BOOST_TEST(text({"cache", "verify"}) == "outputs/cache: 2 entries, 0 damaged\n");

    const std::string key = list_directory(path("outputs/cache")).back().name;
    write("outputs/cache/" + key + "/outputs/out", "damaged");

    const Finished found = tenon({"cache", "verify"});
    BOOST_TEST(found.status == 1);
    BOOST_TEST(contains(found.out, "1 damaged"));
    BOOST_TEST(contains(found.err, key));
}

BOOST_AUTO_TEST_SUITE_END()
