#include <csignal>

#include "command_project.hpp"
#include "tenon/sdk/directory.hpp"

using namespace tenon;
using namespace tenon::test;

BOOST_AUTO_TEST_SUITE(live_run_tests)

namespace {

/// A run that is under way: `first` has ended, and `slow` waits for the file "go". It then fails
/// once, and succeeds when it is tried again.
struct LiveRun : CommandProject {
    LiveRun() {
        write("flow.yaml", fmt::format(R"(version: tenon.workflow/1
nodes:
  first:
    route: tenon.command/1
    with: {{shell: echo one}}
  slow:
    route: tenon.command/1
    needs: [first]
    retries: 1
    with:
      env: {{HERE: "{}"}}
      shell: |
        echo waiting
        until [ -e "$HERE/go" ]; do sleep 0.02; done
        if mkdir "$HERE/tried" 2>/dev/null; then echo failing; exit 1; fi
        echo done
  last:
    route: tenon.command/1
    needs: [slow]
    with: {{shell: echo three}}
)",
                                       directory().string()));
        runner.emplace(invocation({"run", "flow.yaml"}));
        BOOST_TEST_REQUIRE(eventually([this] { return find_waiting_run(); }));
    }

    bool find_waiting_run() {
        for (const DirectoryEntry& entry : list_directory(path("outputs"))) {
            if (entry.name.starts_with("run.tmp-")) {
                live = "outputs/" + entry.name;
                return !read_tail(path(live) / "nodes/slow/attempts/1/stdout.log", 10).empty();
            }
        }
        return false;
    }

    /// Returns once the follower watches the run.
    void follow(std::optional<Process>& follower, const std::string& node) const {
        follower.emplace(invocation({"logs", live, node, "-f"}));

        const Path descriptors = fmt::format("/proc/{}/fd", follower->id());
        BOOST_TEST_REQUIRE(eventually([&] {
            return shell("ls -l " + descriptors.string() + " || true").find("inotify") !=
                   std::string::npos;
        }));
    }

    std::optional<Process> runner;
    std::string live;
};

}  // namespace

BOOST_FIXTURE_TEST_CASE(it_can_be_read_but_not_verified_exported_or_removed, LiveRun) {
    BOOST_TEST(text({"logs", live, "slow"}) == "waiting\n");
    BOOST_TEST(part({"runs"}, "/runs/0/status") == "\"running\"");
    BOOST_TEST(part({"show", live}, "/counts/succeeded") == "1");
    BOOST_TEST(part({"show", live, "slow"}, "/unfinished") == R"(["slow"])");
    BOOST_TEST(text({"why", live, "last"}) == "last has not started\n");

    BOOST_TEST(contains(refusal({"verify", live}), "1 RUN_LIVE"));
    BOOST_TEST(contains(refusal({"export", live, "copy"}), "1 RUN_LIVE"));
    BOOST_TEST(contains(refusal({"remove", live}), "1 RUN_LIVE"));
    text({"cache", "prune", "--max-size", "0"});

    write("go", "");
    BOOST_TEST(runner->wait().status == 0);
    require_verifies("outputs/latest");
}

BOOST_FIXTURE_TEST_CASE(following_goes_through_retries_and_awaits_a_later_node, LiveRun) {
    std::optional<Process> slow;
    std::optional<Process> last;
    follow(slow, "slow");
    follow(last, "last");
    BOOST_TEST_REQUIRE(eventually(
        [&] { return read_file(fmt::format("/proc/{}/fd/1", slow->id())) == "waiting\n"; }));

    write("go", "");
    BOOST_TEST(slow->wait().out == "waiting\nfailing\nwaiting\ndone\n");
    BOOST_TEST(last->wait().out == "three\n");
    BOOST_TEST(runner->wait().status == 0);
}

BOOST_FIXTURE_TEST_CASE(a_killed_run_is_unfinished_until_it_is_resumed, LiveRun) {
    std::optional<Process> follower;
    follow(follower, "slow");

    ::kill(runner->id(), SIGKILL);
    runner->wait();
    BOOST_TEST(follower->wait().out == "waiting\n");

    BOOST_TEST(part({"runs"}, "/runs/0/status") == "\"interrupted\"");
    BOOST_TEST(contains(refusal({"verify", live}), "1 RUN_UNFINISHED"));
    BOOST_TEST(contains(refusal({"export", live, "copy"}), "`tenon resume "));
    BOOST_TEST(!exists("copy"));

    write("go", "");
    text({"resume", live});
    require_verifies("outputs/latest");
}

BOOST_FIXTURE_TEST_CASE(a_cancelled_run_is_sealed_under_its_temporary_name, LiveRun) {
    ::kill(runner->id(), SIGINT);
    BOOST_TEST(runner->wait().status == 128 + SIGINT);

    BOOST_TEST(part({"show", live}, "/status") == "\"cancelled\"");
    require_verifies(live);
    text({"export", live, "copy"});
    require_verifies("copy");

    text({"remove", live});
    BOOST_TEST(!exists(live));
}

BOOST_AUTO_TEST_SUITE_END()
