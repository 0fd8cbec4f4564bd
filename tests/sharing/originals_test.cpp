#include <fmt/format.h>

#include "sharing_project.hpp"

using namespace tenon;
using namespace tenon::test;

BOOST_AUTO_TEST_SUITE(originals_tests)

namespace {

/// Its runs read their values from a source that they do not retain.
struct RunWithOriginal : SharingProject {
    RunWithOriginal() { become("maker"); }

    void become(const std::string& user) { env["XDG_STATE_HOME"] = path(user).string(); }

    std::string run_from(const std::string& source) const {
        write("project/flow.yaml", fmt::format("version: tenon.command/1\n"
                                               "files: {{given: {{path: '{}', retain: false}}}}\n"
                                               "shell: wc -c given/* given > size || true\n"
                                               "outputs: {{size: size}}\n",
                                               source));
        run_ok({}, "project/flow.yaml");
        return "project/outputs/latest";
    }

    /// All that the commands say of the run, which must not depend on the file that it names.
    std::string everything_said(const std::string& run) const {
        shell("rm -rf to");

        std::string said;
        for (const Words& words :
             {Words{"verify", run}, Words{"verify", run, "--sources", "project"},
              Words{"export", run, "to/copy"}, Words{"export", run, "to/copy.zip"},
              Words{"report", run, "-o", "to/"}}) {
            const Finished finished = tenon(words);
            said += finished.out + finished.err;
        }
        return said + shell("cat to/copy.zip to/*.html | sha256sum");
    }
};

}  // namespace

BOOST_FIXTURE_TEST_CASE(only_its_maker_follows_a_run_out_of_its_folder, RunWithOriginal) {
    shell(
        "mkdir -p project/holder; ln -s ../private project/link; ln -s ../../private "
        "project/holder/link");

    for (const std::string& source :
         Words{"../private", path("private").string(), "link", "holder"}) {
        BOOST_TEST_CONTEXT(source) {
            write("private", "hunter2");
            become("maker");
            const std::string run = run_from(source);
            BOOST_TEST(outcome({"verify", run, "--strict"}) == "ok");

            become("reader");
            BOOST_TEST(contains(outcome({"verify", run}), "1 SOURCE_UNREAD"));
            BOOST_TEST(outcome({"verify", run, "--trust"}) == "ok");
            const std::string of_the_same_file = everything_said(run);

            write("private", "other");
            BOOST_TEST(everything_said(run) == of_the_same_file);
            shell("rm private");
            BOOST_TEST(everything_said(run) == of_the_same_file);
        }
    }
}

BOOST_FIXTURE_TEST_CASE(anyone_may_name_the_folder_that_holds_the_originals, RunWithOriginal) {
    write("project/data/big.bin", "large");
    const std::string run = run_from("data");

    become("reader");
    BOOST_TEST(outcome({"verify", run}) == "1 SOURCE_UNREAD data");
    BOOST_TEST(outcome({"verify", run, "--sources", "project"}) == "ok");

    write("project/data/big.bin", "other");
    BOOST_TEST(outcome({"verify", run, "--sources", "project"}) == "1 SOURCE_CHANGED project/data");
}

BOOST_FIXTURE_TEST_CASE(a_copied_run_is_still_ones_own_and_a_rewritten_one_is_not,
                        RunWithOriginal) {
    write("project/big.bin", "large");
    run_from("big.bin");
    shell("cp -r project copied; rm -rf project copied/outputs/.tenon");
    BOOST_TEST(outcome({"verify", "copied/outputs/latest"}) == "ok");

    rewrite("copied/outputs/latest", "../flow.yaml", "../../flow.yaml");
    BOOST_TEST(outcome({"verify", "copied/outputs/latest"}) == "1 SOURCE_UNREAD big.bin");
}

BOOST_FIXTURE_TEST_CASE(only_a_run_that_needs_originals_is_noted_and_none_fails_for_it,
                        RunWithOriginal) {
    write("clips/a.txt", "retained");
    run_over("{n: [1], clip: {glob: 'clips/*'}}", "  files: {clip: '${{ axes.clip }}'}");
    BOOST_TEST(!exists("maker"));

    write("maker", "a file, so that nothing can be noted below it");
    write("project/big.bin", "large");
    BOOST_TEST(outcome({"verify", run_from("big.bin"), "--sources", "project"}) == "ok");
}

BOOST_AUTO_TEST_SUITE_END()
