#include <fmt/format.h>

#include "sharing_project.hpp"
#include "tenon/sdk/file.hpp"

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
        shell("mkdir to");
    }

    void start_again() const { shell("rm -rf run to/*; cp -r given run"); }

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
                                         {"report", "run", "-o", "to/page.html"},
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
    for (const std::string file : {"nodes/make@n=1/outputs/out.txt", "signatures.intoto.jsonl",
                                   "promotions", "promotions/index.json", "schemas/index.json",
                                   "ro-crate-metadata.json", ".amending.lock", ".amending.tmp"}) {
        start_again();
        shell(fmt::format("rm -rf run/{0}; ln -s $PWD/private run/{0}", file));
        expect_refusals(file);
    }
}

BOOST_FIXTURE_TEST_CASE(a_pipe_is_refused_and_never_waited_for, ReceivedRun) {
    for (const std::string file :
         {"nodes/make@n=1/stdout.log", "nodes/make@n=1/schema.snapshot.json", "SHA256SUMS",
          "promotions/index.json"}) {
        start_again();
        shell(fmt::format("rm -f run/{0}; mkfifo run/{0}", file));
        expect_refusals(file);
    }
}

BOOST_FIXTURE_TEST_CASE(a_link_does_not_tell_whether_its_target_exists, ReceivedRun) {
    shell("mkdir run; ln -s ../later run/run.schema.json");
    const std::string without_target = tenon({"verify", "run"}).err;

    write("later", "");
    BOOST_TEST(tenon({"verify", "run"}).err == without_target);
}

BOOST_FIXTURE_TEST_CASE(a_link_beside_a_run_does_not_move_its_report, ReceivedRun) {
    write("mine.html", "<html>mine</html>\n");
    shell("ln -s mine.html report-given.html");

    reply_to({"report", "given"});
    BOOST_TEST(read("mine.html") == "<html>mine</html>\n");
    BOOST_TEST(status_of(path("report-given.html"), Links::refuse).is_file());
}

BOOST_FIXTURE_TEST_CASE(a_note_in_a_run_leads_to_no_log_beside_it, ReceivedRun) {
    write("mine/stdout.log", "hunter2\n");
    write("given/nodes/make@n=1/elsewhere", "mine");

    const Finished shown = tenon({"logs", "given", "make@n=1"});
    BOOST_TEST(shown.status == 0);
    BOOST_TEST(!contains(shown.out, "hunter2"));
}

BOOST_FIXTURE_TEST_CASE(directories_nested_without_end_are_refused, ReceivedRun) {
    shell("cd given; mkdir -p deep$(printf '/%0200d' {1..21})");
    BOOST_TEST(outcome({"verify", "given"}) == "1 LIMIT_EXCEEDED deep");
    shell("rm -r given/deep");
}

BOOST_FIXTURE_TEST_CASE(no_path_in_a_record_leads_out, ReceivedRun) {
    const std::vector<Words> rewritings = {
        {"\"path\": \"out.txt\"", "\"path\": \"../../../../private\"", "outputs/index.json"},
        {"\"path\": \"out.txt\"", "\"path\": \"" + path("private").string() + '"',
         "outputs/index.json"},
        {"\"path\": \"run.sh\"", "\"path\": \"../../private\"", "outputs/index.json"},
        {"\"declared_path\": \"out.txt\"", "\"declared_path\": \"../private\"",
         "outputs/index.json"},
        {"\"path\": \"documents/flow.yaml\"", "\"path\": \"../private\"", "../private is missing"},
        {"\"documents/flow.yaml\": ", "\"../private\": ", "../private is missing"},
        {"\"node_id\": \"make@n=1\"", "\"node_id\": \"../../private\"",
         "nodes/make@n=1/trace.json"},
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

    const std::string trap =
        write_program("trap", "#!/bin/sh\ntouch " + path("ran").string()).string();
    rewrite("run", R"("name": "command")", R"("name": ")" + trap + '"');
    rewrite("run", R"("subject": "tenon.command/1")", R"("subject": ")" + trap + '"');

    for (const Words& words : commands) {
        BOOST_TEST(outcome(words) == "ok");
    }
    BOOST_TEST(!exists("ran"));
}

BOOST_FIXTURE_TEST_CASE(its_text_cannot_steer_the_terminal, ReceivedRun) {
    rewrite("given", "\"node_id\": \"make@n=1\"", R"("node_id": "\u001b]0;title\u0007")");

    const Finished refused = tenon({"verify", "given"});
    BOOST_TEST(contains(refused.err, "title"));
    BOOST_TEST(!contains(refused.out + refused.err, "\x1b"));
}

BOOST_FIXTURE_TEST_CASE(nothing_is_added_to_a_run_that_resuming_would_clear, ReceivedRun) {
    shell("mv given run.tmp-1");
    BOOST_TEST(outcome({"sign", "run.tmp-1", "--key", "key.pem"}) == "1 RUN_UNFINISHED run.tmp-1");
    BOOST_TEST(outcome({"promote", "run.tmp-1", "make", "out", "to/{n}"}) ==
               "1 RUN_UNFINISHED run.tmp-1");
    BOOST_TEST(shell("ls -A to") == "");
}

BOOST_AUTO_TEST_SUITE_END()
