#include "operations.hpp"
#include "power_loss.hpp"
#include "tenon/support/checks.hpp"

using namespace tenon;
using namespace tenon::test;

namespace {

void check_kills(sabotage_kind kind) {
    for_each_strike(kind, [](const SabotagedProject& project, const Operation& operation,
                             const Struck& struck) {
        BOOST_TEST((struck.status != 0 || operation.is_done(project)));
        check_recovery(project, operation);
    });
}

void check_power_loss(Loss loss) {
    for_each_strike(SABOTAGE_KILL, [&](const SabotagedProject& project, const Operation& operation,
                                       const Struck& struck) {
        lose_power(project.directory(), {"flow.yaml", "source.txt", "observed.txt"},
                   project.sync_journal(), loss, static_cast<unsigned>(struck.calls));

        BOOST_TEST((struck.status != 0 || operation.is_done(project)), "finished work was lost");
        check_recovery(project, operation);
    });
}

}  // namespace

BOOST_AUTO_TEST_SUITE(sudden_end_tests)

BOOST_AUTO_TEST_CASE(a_kill_at_any_call_loses_nothing) {
    check_kills(SABOTAGE_KILL);
}

BOOST_AUTO_TEST_CASE(a_kill_of_the_calling_process_alone_loses_nothing) {
    check_kills(SABOTAGE_KILL_CALLER);
}

BOOST_AUTO_TEST_CASE(power_loss_that_empties_files) {
    check_power_loss(Loss::empty_files);
}

BOOST_AUTO_TEST_CASE(power_loss_that_zeroes_files) {
    check_power_loss(Loss::zeroed_files);
}

BOOST_AUTO_TEST_CASE(power_loss_that_drops_names) {
    check_power_loss(Loss::names);
}

BOOST_AUTO_TEST_CASE(power_loss_that_does_all_of_that_at_random) {
    check_power_loss(Loss::at_random);
}

BOOST_AUTO_TEST_SUITE_END()
