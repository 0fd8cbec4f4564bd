#include "tenon/runtime/watchdog.hpp"

#include <poll.h>
#include <sys/signalfd.h>
#include <sys/timerfd.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <thread>

#include "tenon/cache/programs.hpp"
#include "tenon/runtime/last_hook.hpp"
#include "tenon/runtime/messages.hpp"
#include "tenon/runtime/process_tree.hpp"
#include "tenon/sdk/directory.hpp"
#include "tenon/sdk/number.hpp"

namespace tenon::runtime {
namespace {

void set_timer(int timer, std::chrono::nanoseconds limit) {
    const auto seconds = std::chrono::floor<std::chrono::seconds>(limit);
    itimerspec time{};
    time.it_value = {.tv_sec = seconds.count(), .tv_nsec = (limit - seconds).count()};
    ::timerfd_settime(timer, 0, &time, nullptr);
}

std::chrono::duration<double> chosen_planning_limit() {
    constexpr double default_seconds = 20;
    constexpr double longest_seconds = 365 * 24 * 3600;

    const std::string given = cache::environment_value("TENON_PLUGIN_DEADLINE").value_or("");
    const double seconds = parse_double(given).value_or(0);
    return std::chrono::duration<double>(seconds > 0 ? std::min(seconds, longest_seconds)
                                                     : default_seconds);
}

Descriptor termination_signals() {
    sigset_t signals;
    ::sigemptyset(&signals);
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        ::sigaddset(&signals, signal);
    }
    return Descriptor(::signalfd(-1, &signals, SFD_CLOEXEC));
}

}  // namespace

Watchdog::Watchdog(int channel)
    : timer_(::timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC)), signals_(termination_signals()) {
    if (!timer_ || !signals_) {
        throw_system_error("start", "a worker's watchdog");
    }
    std::thread([this, channel] { watch(channel); }).detach();
}

void Watchdog::set_scratch(std::vector<Path> directories) {
    const std::lock_guard guard(ending_);
    scratch_ = std::move(directories);
}

void Watchdog::halt_if_ending() {
    const std::lock_guard guard(ending_);
}

void Watchdog::watch(int channel) {
    // With no events asked for, the channel reports only that its other end has closed.
    std::array<pollfd, 3> watched = {
        {{timer_.get(), POLLIN, 0}, {signals_.get(), POLLIN, 0}, {channel, 0, 0}}};
    TEMP_FAILURE_RETRY(::poll(watched.data(), watched.size(), -1));
    if (watched[0].revents == 0) {
        end_worker(128 + SIGTERM);
    }

    write_last_hook();
    end_worker(hook_overran_exit_code);
}

void Watchdog::end_worker(int exit_code) {
    ending_.lock();
    try {
        end_descendants();
        for (const Path& directory : scratch_) {
            remove_tree(directory);
        }
    } catch (const Error& error) {
        std::fputs(error.what(), stderr);
    }
    ::_exit(exit_code);
}

Watchdog::Deadline::Deadline(Watchdog& watchdog, std::optional<std::chrono::milliseconds> limit) {
    if (limit) {
        // A time of zero would stop the timer.
        timer_ = watchdog.timer_.get();
        set_timer(timer_, std::max(*limit, std::chrono::milliseconds(1)));
    }
}

Watchdog::Deadline::~Deadline() {
    if (timer_ >= 0) {
        set_timer(timer_, {});
    }
}

std::chrono::milliseconds planning_limit() {
    static const std::chrono::duration<double> limit = chosen_planning_limit();
    return std::chrono::duration_cast<std::chrono::milliseconds>(limit);
}

}  // namespace tenon::runtime
