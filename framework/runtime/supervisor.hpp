#pragma once

#include <array>
#include <chrono>
#include <functional>
#include <optional>
#include <string_view>

#include "tenon/runtime/group_tether.hpp"
#include "tenon/runtime/observe/observer.hpp"
#include "tenon/runtime/process_tree.hpp"
#include "tenon/runtime/watchdog.hpp"

namespace tenon::runtime {

using Clock = std::chrono::steady_clock;

/// How long a step has between SIGTERM and SIGKILL.
constexpr std::chrono::seconds grace_period(2);

/// As the timeout of `poll`.
int milliseconds_until(const std::optional<Clock::time_point>& deadline);

struct Supervision {
    /// Standard input and output, if they are files. Otherwise input is empty and output is `out`.
    int input = -1;
    int output = -1;

    std::function<void(std::string_view)> out;
    std::function<void(std::string_view)> err;
    std::optional<Clock::time_point> deadline;

    Observer* observer = nullptr;
};

struct Ending {
    enum class Cause { exited, timed_out, cancelled };

    Cause cause = Cause::exited;
    int wait_status = 0;
};

/// The worker's event loop: runs one command at a time, and serves its output, its observed system
/// calls, its deadline and the coordinator's wish to cancel.
class Supervisor {
public:
    /// SIGCHLD must be blocked in every thread.
    Supervisor(int channel, Watchdog& watchdog);

    /// However it ends, by a return or a throw, no process of the command is left.
    Ending run(Launch launch, const Supervision& how);

    /// Calls a function of this process, and observes its reads too if there is an observer.
    void call(Observer* observer, const std::function<void()>& function);

    /// The coordinator cancels by closing its half of the channel.
    bool is_cancelled() const;

private:
    struct Stream;

    Ending await(const Supervision& how, std::array<Stream, 2>& streams);
    void reap(Observer* observer);

    int channel_;
    Watchdog& watchdog_;
    Descriptor child_signals_;
    Descriptor null_input_;
    GroupTether tether_;

    pid_t leader_ = 0;
    std::optional<int> leader_status_;
    bool has_children_ = false;  ///< When they were last reaped.
};

}  // namespace tenon::runtime
