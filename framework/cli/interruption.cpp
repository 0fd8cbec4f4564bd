#include "tenon/cli/interruption.hpp"

#include <unistd.h>

#include <atomic>
#include <chrono>
#include <csignal>

namespace tenon::cli {
namespace {

using SignalClock = std::chrono::steady_clock;

/// `timeout` and closing terminals send one signal twice. That is no second request.
constexpr std::chrono::milliseconds echo_window(300);

std::atomic<host::Cancellation*> cancellation_to_signal = nullptr;
std::atomic<int> first_signal = 0;
std::atomic<SignalClock::time_point> first_signal_time = SignalClock::time_point::max();

void on_signal(int signal) {
    const int interrupted_errno = errno;

    int none = 0;
    if (first_signal.compare_exchange_strong(none, signal)) {
        first_signal_time = SignalClock::now();
    } else if (SignalClock::now() - first_signal_time.load() > echo_window) {
        ::_exit(128 + signal);
    }

    if (host::Cancellation* cancellation = cancellation_to_signal) {
        cancellation->cancel();
    }
    errno = interrupted_errno;
}

}  // namespace

Interruption::Interruption() {
    cancellation_to_signal = &cancellation_;

    struct sigaction action{};
    action.sa_handler = on_signal;
    action.sa_flags = SA_RESTART;
    ::sigfillset(&action.sa_mask);

    // A shell starts a background job with SIGINT ignored, yet `kill -INT` means it.
    ::sigaction(SIGINT, &action, nullptr);
    ::sigaction(SIGTERM, &action, nullptr);

    // Under `nohup` the run is meant to outlive its terminal.
    struct sigaction hangup{};
    ::sigaction(SIGHUP, nullptr, &hangup);
    if (hangup.sa_handler != SIG_IGN) {
        ::sigaction(SIGHUP, &action, nullptr);
    }
}

Interruption::~Interruption() {
    cancellation_to_signal = nullptr;
}

std::optional<int> Interruption::exit_code() {
    return first_signal != 0 ? std::optional(128 + first_signal) : std::nullopt;
}

}  // namespace tenon::cli
