#include "flow.hpp"
#include "tenon/support/sanitizers.hpp"

using namespace tenon;
using namespace tenon::test;

namespace {

/// As on an NFS mount that has no lock service.
Finished without_locks(const Flow& flow, std::vector<std::string> arguments) {
    Invocation invocation = flow.invocation(std::move(arguments));
    invocation.argv.insert(invocation.argv.begin(),
                           {"strace", "-E", no_leak_check, "-o", "/dev/null", "-e", "trace=flock",
                            "-e", "inject=flock:error=ENOLCK"});
    return run_program(invocation);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(without_locks_tests)

BOOST_AUTO_TEST_CASE(running_names_the_cause_and_reading_needs_no_lock) {
    const Flow flow;
    flow.define({{"a", "echo said; echo > out"}});
    const Finished first = without_locks(flow, {"run", "flow.yaml"});
    BOOST_TEST(first.status == 1);
    BOOST_TEST(contains(first.err, "No locks available"));

    flow.run_ok();
    const Finished later = without_locks(flow, {"run", "flow.yaml", "--cache", "off"});
    BOOST_TEST(later.status == 1);
    BOOST_TEST(contains(later.err, "No locks available"));

    const std::string unfinished = flow.interrupted_run().string();
    BOOST_TEST(contains(without_locks(flow, {"remove", unfinished}).err, "No locks available"));

    const std::vector<std::vector<std::string>> readings = {
        {"verify", "outputs/latest"},   {"runs"},
        {"show", "outputs/latest"},     {"show", unfinished},
        {"why", "outputs/latest", "a"}, {"logs", "outputs/latest", "a", "-f"},
        {"plan", "flow.yaml"}};
    for (const std::vector<std::string>& command : readings) {
        const Finished finished = without_locks(flow, command);
        BOOST_TEST(finished.status == 0, command.front() << ": " << finished.err);
    }
}

BOOST_AUTO_TEST_SUITE_END()
