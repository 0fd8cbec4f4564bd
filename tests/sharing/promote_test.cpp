#include <list>

#include "sharing_project.hpp"
#include "tenon/sdk/content.hpp"
#include "tenon/sdk/directory.hpp"

using namespace tenon;
using namespace tenon::test;

BOOST_FIXTURE_TEST_SUITE(promote_tests, SharingProject)

BOOST_AUTO_TEST_CASE(one_case_becomes_an_ordinary_file_and_is_recorded) {
    const std::string seal = read(latest + "/SHA256SUMS");
    const json::value reply =
        reply_to({"promote", latest, "make@n=2", "out", "a/b.txt", "--environment", "site"});

    BOOST_TEST(read("a/b.txt") == "made 2\n");
    BOOST_TEST(shell("find a/b.txt -links 1 -perm -u=w") == "a/b.txt\n");

    const json::value record = parse_json(read(reply.at("record").as_string().c_str()));
    const json::value summary = parse_json(read(latest + "/manifest.json")).at("run_summary");
    const json::value ledger = parse_json(read(latest + "/promotions/index.json"));
    for (const json::value& entries :
         {record.at("outputs"), summary.at("promoted_outputs"), ledger.at("promotions"),
          reply_to({"show", latest}).at("promotions")}) {
        BOOST_TEST(entries.as_array().size() == 1);
        BOOST_TEST(entries.at(0).at("node_id").as_string().c_str() == "make@n=2");
        BOOST_TEST(entries.at(0).at("sha256").as_string().c_str() == Digest::of("made 2\n").hex());
        BOOST_TEST(entries.at(0).at("destination").as_string().c_str() ==
                   resolved_path(path("a/b.txt")).string());
    }
    BOOST_TEST(record.at("target_environment").as_string().c_str() == "site");
    BOOST_TEST(contains(tenon({"show", latest}).out, "make@n=2  out  a/b.txt"));

    write("a/b.txt", "mine now");
    require_verifies(path(latest));
    BOOST_TEST(read(latest + "/SHA256SUMS") == seal);
    BOOST_TEST(run_ok().up_to_date());
}

BOOST_AUTO_TEST_CASE(fields_in_the_destination_give_each_case_its_own) {
    write("clips/first take.v2.mp4", "");
    run_over("{n: [7], clip: {glob: 'clips/*'}, part: [{width: 2.5, kind: é}]}",
             "each: [clip, part]");

    const std::vector<std::pair<std::string, std::string>> cases = {
        {"s/{n}.txt", "s/7.txt"},
        {"s/{n:03d}-{part.width:.2f}", "s/007-2.50"},
        {"{part.kind}/x/{clip.stem}.txt", "é/x/first take.v2.txt"},
        {"s/{clip.name}/", "s/first take.v2.mp4/out.txt"},
        {"s/{{n}}", "s/{n}"},
        {"s/../t/{n}", "t/7"},
        {".", "out.txt"},
        {path("far/{n}").string(), "far/7"}};

    for (const auto& [pattern, file] : cases) {
        BOOST_TEST(outcome({"promote", latest, "make", "out", pattern}) == "ok", pattern);
        BOOST_TEST(read(file) == "made 7\n");
    }
    BOOST_TEST(compact_json(reply_to({"verify", latest}).at("promoted")) == "8");
}

BOOST_AUTO_TEST_CASE(an_output_keeps_the_name_that_its_step_gave_it) {
    write("flow.yaml",
          "{version: tenon.command/1, shell: echo 1 > index.json, outputs: {list: index.json}}");
    run_ok();

    BOOST_TEST(outcome({"promote", latest, "command", "list", "s/"}) == "ok");
    BOOST_TEST(shell("ls s") == "index.json\n");
}

BOOST_AUTO_TEST_CASE(a_request_that_makes_no_sense_says_why_and_writes_nothing) {
    const std::vector<std::pair<Words, std::string>> cases = {
        {{"make", "out", "s/a"}, "the cases 'make@n=1' and 'make@n=2' would both go to"},
        {{"make", "out", "s/"}, "they differ in {n}"},
        {{"make", "out", "s/{m}"}, "the node does not vary over {m}"},
        {{"make", "out", "s/{n.stem}"}, "'n' is a number"},
        {{"make", "out", "s/{n:q}"}, "DEST: {n:q}"},
        {{"make", "out", "s/{n"}, "a brace has no partner"},
        {{"make", "out", "s/{n}/../x"}, "after its first field"},
        {{"make", "out", "s/\xFF{n}"}, "not UTF-8"},
        {{"make", "tre", "s/{n}"}, "did you mean 'tree'?"},
        {{"maker", "out", "s/{n}"}, "did you mean 'make'?"}};
    const std::string before = state_of(".");

    for (const auto& [words, message] : cases) {
        const Finished refused = tenon({"promote", latest, words[0], words[1], words[2]});
        BOOST_TEST(refused.status == 2, words[2]);
        BOOST_TEST(contains(refused.err, message));
    }
    BOOST_TEST(state_of(".") == before);
}

BOOST_AUTO_TEST_CASE(no_value_leads_out_of_where_the_pattern_says) {
    const std::string too_long(256, 'x');
    for (const std::string& value :
         Words{"..", ".", "", "../up", "a/b", path("top").string(), "a\\nb", too_long}) {
        run_over("{n: [1], v: [fine, \"" + value + "\"]}", "each: [v]");
        BOOST_TEST(outcome({"promote", latest, "make", "out", "s/{v}/f"}) == "1 UNSAFE_DESTINATION",
                   value);
    }

    run_over("{n: [1], v: ['.', fine]}", "each: [v]");
    BOOST_TEST(outcome({"promote", latest, "make", "out", "s/{v}{v}/f"}) == "1 UNSAFE_DESTINATION");
    BOOST_TEST(!exists("s"));
}

BOOST_AUTO_TEST_CASE(only_the_links_that_the_user_names_are_followed) {
    shell(
        "mkdir real other; ln -s real s; ln -s ../other real/2; echo mine > other/f; ln -s "
        "../other/f real/f");

    BOOST_TEST(outcome({"promote", latest, "make", "out", "s/{n}/f", "--force"}) ==
               "1 DESTINATION_EXISTS real/2");
    BOOST_TEST(outcome({"promote", latest, "make@n=1", "out", "s/f"}) ==
               "1 DESTINATION_EXISTS real/f");
    BOOST_TEST(outcome({"promote", latest, "make@n=1", "out", "s/f", "--force"}) == "ok");

    BOOST_TEST(read("real/f") == "made 1\n");
    BOOST_TEST(read("other/f") == "mine\n");
    BOOST_TEST(!exists("real/1"));
}

BOOST_AUTO_TEST_CASE(equal_files_are_skipped_and_different_ones_need_force) {
    const Words all = {"promote", latest, "make", "out", "s/{n}"};
    write("s/2", "made 9\n");
    BOOST_TEST(outcome(all) == "1 DESTINATION_EXISTS s/2");
    BOOST_TEST(!exists("s/1"), "nothing is copied if anything is in the way");

    shell("ln s/2 other-name");
    BOOST_TEST(outcome({"promote", latest, "make", "out", "s/{n}", "--force"}) == "ok");
    BOOST_TEST(read("s/2") == "made 2\n");
    BOOST_TEST(read("other-name") == "made 9\n");

    const std::string before = state_of("s outputs/latest/promotions outputs/latest/manifest.json");
    BOOST_TEST(contains(tenon(all).out, "promoted: 2 outputs (0 copied, 2 unchanged)"));
    BOOST_TEST(state_of("s outputs/latest/promotions outputs/latest/manifest.json") == before);

    write("t", "made 1\n");
    BOOST_TEST(reply_to({"promote", latest, "make@n=1", "out", "t"}).as_object().contains("record"),
               "an equal file that the ledger does not know is recorded");
    BOOST_TEST(outcome({"promote", latest, "make@n=1", "out", "s", "--force"}) ==
               "1 DESTINATION_EXISTS s");
}

BOOST_AUTO_TEST_CASE(a_directory_is_copied_whole_and_nothing_in_it_is_deleted) {
    reply_to({"promote", latest, "make", "tree", "s/{n}"});
    BOOST_TEST((Content::of_path(path("s/1")) ==
                Content::of_path(path(latest + "/nodes/make@n=1/outputs/tree"))));

    shell("echo mine > s/1/notes; chmod -x s/1/run.sh; rmdir s/2/empty");
    BOOST_TEST(outcome({"promote", latest, "make", "tree", "s/{n}"}) ==
               "1 DESTINATION_EXISTS s/1/run.sh");
    BOOST_TEST(
        contains(tenon({"promote", latest, "make", "tree", "s/{n}", "--force"}).out, "2 copied"));
    BOOST_TEST(shell("test -x s/1/run.sh -a -d s/2/empty; cat s/1/notes") == "mine\n");
}

BOOST_AUTO_TEST_CASE(a_case_that_failed_is_left_out_and_said_so) {
    run_over("{n: [1, 2]}", "require: [values.n < 2]");

    const Finished some = tenon({"promote", latest, "make", "out", "s/{n}"});
    BOOST_TEST(some.status == 0);
    BOOST_TEST(contains(some.err, "the case 'make@n=2' has the status 'failed'"));
    BOOST_TEST(shell("ls s") == "1\n");
    BOOST_TEST(outcome({"promote", latest, "make@n=2", "out", "t", "--force"}) ==
               "1 NOT_PROMOTABLE");
}

BOOST_AUTO_TEST_CASE(nothing_is_written_into_a_run_a_cache_or_a_store) {
    run_ok({"--cache-dir", "elsewhere"});
    const Path own_cache = run_over("{n: [3]}");
    write("flow.yaml", read("flow.yaml") + "# again\n");
    const Path run = run_ok({"--cache-dir", "elsewhere"}).directory;
    reply_to({"export", latest, "copy"});
    shell("ln -s outputs/schemas hidden");
    const std::string before = state_of(".");

    for (const std::string& place :
         Words{latest + "/x", latest + "/nodes/new/x", latest, own_cache.string() + "/results.csv",
               "copy/x", "outputs/cache/x", "elsewhere/x", "outputs/schemas/index.json", "hidden/x",
               "outputs/.tenon/x", "none/../hidden/deep/x"}) {
        BOOST_TEST(contains(outcome({"promote", run.string(), "make", "out", place, "--force"}),
                            "1 RESERVED_DESTINATION"),
                   place);
    }
    for (const char* place :
         {"outputs/cache/x", "outputs/schemas/x.zip", "copy/x", "outputs/run-x"}) {
        BOOST_TEST(contains(outcome({"export", latest, place}), "1 RESERVED_DESTINATION"), place);
    }
    BOOST_TEST(state_of(".") == before);
    BOOST_TEST(outcome({"promote", latest, "make", "out", "outputs/mine/x"}) == "ok");
}

BOOST_AUTO_TEST_CASE(calls_at_the_same_time_are_all_recorded_and_verify_meanwhile) {
    make_key("key");
    std::list<Process> calls;
    for (const char* destination : {"a/{n}", "b/{n}", "c/{n}", "d/{n}", "a/{n}", "a/{n}"}) {
        calls.emplace_back(invocation({"promote", latest, "make", "out", destination}));
        calls.emplace_back(invocation({"verify", latest}));
    }
    calls.emplace_back(invocation({"sign", latest, "--key", "key.pem"}));

    for (Process& call : calls) {
        const Finished finished = call.wait();
        BOOST_TEST(finished.status == 0, finished.err);
    }

    const json::value verified = reply_to({"verify", latest, "--key", "key.pub"});
    BOOST_TEST(compact_json(verified.at("promoted")) == "8");
    BOOST_TEST(compact_json(verified.at("warnings")) == "[]");
}

BOOST_AUTO_TEST_SUITE_END()
