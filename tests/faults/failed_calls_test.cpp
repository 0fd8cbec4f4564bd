#include <algorithm>
#include <cstring>

#include "operations.hpp"
#include "tenon/support/checks.hpp"

using namespace tenon;
using namespace tenon::test;

namespace {

bool names_a_path(const SabotagedProject& project, const std::string& message) {
    const std::vector<std::string> starts = {
        project.directory().string(), "outputs", "copy", "share", "flow.yaml", "source.txt"};
    return std::ranges::any_of(
        starts, [&](const std::string& start) { return message.find(start) != std::string::npos; });
}

/// The command does its work all the same, or fails with the cause and a path.
void check_failed_calls(sabotage_kind kind, int error) {
    for_each_strike(kind, [&](const SabotagedProject& project, const Operation& operation,
                              const Struck& struck) {
        if (struck.status == 0) {
            BOOST_TEST(operation.is_done(project), "it claims success: " << struck.err);
        } else {
            BOOST_TEST(struck.status <= 2, struck.err);
            BOOST_TEST(contains(struck.err, std::strerror(error)));
            BOOST_TEST(names_a_path(project, struck.err), struck.err);
        }

        const Finished cache = project.tenon({"cache", "verify"});
        BOOST_TEST(cache.status != 1, "the cache holds a partial entry: " << cache.err);
        check_recovery(project, operation);
    });
}

}  // namespace

BOOST_AUTO_TEST_SUITE(failed_calls_tests)

BOOST_AUTO_TEST_CASE(an_io_error_at_any_call_loses_nothing) {
    check_failed_calls(SABOTAGE_IO_ERROR, EIO);
}

BOOST_AUTO_TEST_CASE(no_space_at_any_call_loses_nothing) {
    check_failed_calls(SABOTAGE_NO_SPACE, ENOSPC);
}

BOOST_AUTO_TEST_CASE(a_disk_that_stays_full_loses_nothing) {
    check_failed_calls(SABOTAGE_STAYS_FULL, ENOSPC);
}

BOOST_AUTO_TEST_SUITE_END()
