#include <fmt/format.h>

#include "sharing_project.hpp"

using namespace tenon;
using namespace tenon::test;

BOOST_AUTO_TEST_SUITE(untrusted_run_tests)

namespace {

/// The export `given` is what somebody sent, and `private` a file of the user's beside it.
struct ReceivedRun : SharingProject {
    ReceivedRun() {
        make_key("key");
        write("private", "{\"secret\": \"hunter2\"}");
        reply_to({"export", latest, "given"});
    }

    void start_again() const { shell("rm -rf run to; cp -r given run"); }

    /// Each command must refuse `run` with that file named, and leave all else as it is.
    void expect_refusals(const std::string& file) const {
        const std::string before = state_of("run private given");
        for (const Words& words : commands) {
            const Finished refused = tenon(words);
            BOOST_TEST_CONTEXT(words[0] << " with " << file) {
                BOOST_TEST(refused.status == 1);
                BOOST_TEST(contains(refused.err, file));
                BOOST_TEST(!contains(refused.out + refused.err, "hunter2"));
            }
        }

        BOOST_TEST(state_of("run private given") == before);
        BOOST_TEST(shell("grep -rl hunter2 .") == "./private\n");
        BOOST_TEST(shell("ls -A to | grep -vx copy || true") == "");
    }

    const std::vector<Words> commands = {{"verify", "run"},
                                         {"promote", "run", "make@n=1", "out", "to/out"},
                                         {"sign", "run", "--key", "key.pem"},
                                         {"export", "run", "to/copy"},
                                         {"export", "run", "to/copy.zip", "--ro-crate"}};
};

}  // namespace

BOOST_FIXTURE_TEST_CASE(a_damaged_run_is_refused_by_each_with_the_file_named, ReceivedRun) {
    for (const std::string file : {"nodes/make@n=2/outputs/out.txt", "manifest.json"}) {
        start_again();
        edit("run/" + file, "e", "E");
        expect_refusals(file);
    }
}

BOOST_FIXTURE_TEST_CASE(no_link_is_followed_for_reading_or_writing, ReceivedRun) {
    for (const std::string file :
         {"nodes/make@n=1/outputs/out.txt", "signatures.intoto.jsonl", "promotions",
          "promotions/index.json", "ro-crate-metadata.json", ".amending.lock", ".amending.tmp"}) {
        start_again();
        shell(fmt::format("rm -rf run/{0}; ln -s $PWD/private run/{0}", file));
        expect_refusals(file);
    }
}

BOOST_FIXTURE_TEST_CASE(no_path_in_a_record_leads_out, ReceivedRun) {
    const std::vector<Words> rewritings = {
        {"\"path\": \"out.txt\"", "\"path\": \"../../../../private\"", "outputs/index.json"},
        {"\"path\": \"out.txt\"", "\"path\": \"" + path("private").string() + '"',
         "outputs/index.json"},
        {"\"path\": \"run.sh\"", "\"path\": \"../../private\"", "outputs/index.json"},
        {"\"values\": \"values.json\"", "\"values\": \"" + path("private").string() + '"',
         "nodes/make@n=1/"}};

    for (const Words& rewriting : rewritings) {
        start_again();
        rewrite("run", rewriting[0], rewriting[1]);
        expect_refusals(rewriting[2]);
    }
}

BOOST_FIXTURE_TEST_CASE(none_of_its_code_is_run, ReceivedRun) {
    edit("flow.yaml", "mkdir", "touch " + path("ran").string() + "; mkdir");
    run_ok();
    shell("rm ran");
    reply_to({"export", latest, "run"});

    for (const Words& words : commands) {
        BOOST_TEST(outcome(words) == "ok");
    }
    BOOST_TEST(!exists("ran"));
}

BOOST_FIXTURE_TEST_CASE(nothing_is_added_to_a_run_that_resuming_would_clear, ReceivedRun) {
    shell("mv given run.tmp-1");
    BOOST_TEST(outcome({"sign", "run.tmp-1", "--key", "key.pem"}) == "1 RUN_UNFINISHED run.tmp-1");
    BOOST_TEST(outcome({"promote", "run.tmp-1", "make", "out", "to/{n}"}) ==
               "1 RUN_UNFINISHED run.tmp-1");
    BOOST_TEST(!exists("to"));
}

BOOST_AUTO_TEST_SUITE_END()
