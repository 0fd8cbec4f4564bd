#include "tenon/runtime/supervisor.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <limits>

#include "tenon/sdk/fault.hpp"

namespace tenon::runtime {

/// A pipe from the command, and where its bytes go. The writing end is held open too, so that a
/// stream that the command has closed never wakes the loop.
struct Supervisor::Stream : Pipe {
    explicit Stream(const std::function<void(std::string_view)>& take) : sink(take) {
        ::fcntl(reading.get(), F_SETFL, O_NONBLOCK);
    }

    /// False if nothing was waiting.
    bool pass_on() const {
        std::array<char, 64UL * 1024> block;
        const ssize_t size = ::read(reading.get(), block.data(), block.size());
        if (size > 0) {
            sink({block.data(), static_cast<std::size_t>(size)});
        }
        return size > 0;
    }

    const std::function<void(std::string_view)>& sink;
};

namespace {

Descriptor child_signal_descriptor() {
    sigset_t signals;
    ::sigemptyset(&signals);
    ::sigaddset(&signals, SIGCHLD);
    return Descriptor(::signalfd(-1, &signals, SFD_CLOEXEC | SFD_NONBLOCK));
}

}  // namespace

int milliseconds_until(const std::optional<Clock::time_point>& deadline) {
    if (!deadline) {
        return -1;
    }
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(*deadline - Clock::now());
    return static_cast<int>(
        std::clamp<std::int64_t>(left.count(), 0, std::numeric_limits<int>::max()));
}

Supervisor::Supervisor(int channel, Watchdog& watchdog)
    : channel_(channel),
      watchdog_(watchdog),
      child_signals_(child_signal_descriptor()),
      null_input_(::open("/dev/null", O_RDONLY | O_CLOEXEC)) {
    if (!child_signals_ || !null_input_) {
        throw_system_error("start", "a worker's event loop");
    }
}

Ending Supervisor::run(Launch launch, const Supervision& how) {
    std::array<Stream, 2> streams = {Stream(how.out), Stream(how.err)};
    launch.descriptors = {how.input >= 0 ? how.input : null_input_.get(),
                          how.output >= 0 ? how.output : streams[0].writing.get(),
                          streams[1].writing.get()};

    const auto end_all = [&] {
        end_descendants();
        watchdog_.halt_if_ending();
    };

    Ending ending;
    try {
        leader_status_.reset();
        watchdog_.halt_if_ending();
        call(how.observer, [&] {
            leader_ = spawn(launch, Lifetime::step);
            tether_.tie(leader_);
        });
        ending = await(how, streams);
    } catch (...) {
        end_all();
        throw;
    }
    end_all();

    for (const Stream& stream : streams) {
        while (stream.pass_on()) {
        }
    }
    return ending;
}

void Supervisor::call(Observer* observer, const std::function<void()>& function) {
    if (observer != nullptr) {
        observer->call(function);
    } else {
        function();
    }
}

bool Supervisor::is_cancelled() const {
    pollfd closed{channel_, POLLRDHUP, 0};
    return ::poll(&closed, 1, 0) > 0;
}

Ending Supervisor::await(const Supervision& how, std::array<Stream, 2>& streams) {
    enum Watched : std::size_t { calls, out, err, children, coordinator };

    std::array<pollfd, 5> watched = {
        {{how.observer != nullptr ? how.observer->descriptor() : -1, POLLIN, 0},
         {streams[0].reading.get(), POLLIN, 0},
         {streams[1].reading.get(), POLLIN, 0},
         {child_signals_.get(), POLLIN, 0},
         {channel_, POLLRDHUP, 0}}};

    Ending ending;
    std::optional<Clock::time_point> deadline = how.deadline;
    const auto begin_stopping = [&](Ending::Cause cause) {
        ending.cause = cause;
        deadline = Clock::now() + grace_period;
        watched[coordinator].fd = -1;
        signal_descendants(SIGTERM);
    };

    // A shell dies of SIGTERM at once, but the programs that it started have their grace too.
    const auto is_over = [&] {
        return leader_status_ && (ending.cause == Ending::Cause::exited || !has_children_);
    };

    while (!is_over()) {
        if (::poll(watched.data(), watched.size(), milliseconds_until(deadline)) < 0) {
            continue;
        }
        if (watched[calls].revents != 0) {
            how.observer->serve();
        }
        for (const Watched stream : {out, err}) {
            if (watched[stream].revents != 0) {
                streams[stream - out].pass_on();
            }
        }
        if (watched[children].revents != 0) {
            reap(how.observer);
        }

        if (watched[coordinator].revents != 0) {
            begin_stopping(Ending::Cause::cancelled);
        } else if (!is_over() && deadline && Clock::now() >= *deadline) {
            if (ending.cause != Ending::Cause::exited) {
                break;
            }
            begin_stopping(Ending::Cause::timed_out);
        }
    }

    ending.wait_status = leader_status_.value_or(W_EXITCODE(0, SIGKILL));
    return ending;
}

/// Orphans are reaped as they end, or a script that waits for its daemon to go would wait for ever.
void Supervisor::reap(Observer* observer) {
    signalfd_siginfo signal{};
    while (::read(child_signals_.get(), &signal, sizeof signal) > 0) {
    }

    int status = 0;
    pid_t id = 0;
    while ((id = ::waitpid(-1, &status, WNOHANG | __WALL)) > 0) {
        if (WIFSTOPPED(status)) {
            if (observer != nullptr) {
                observer->resume(id, status);
            }
        } else if (id == leader_) {
            leader_status_ = status;
        }
    }
    has_children_ = id == 0;
}

}  // namespace tenon::runtime
