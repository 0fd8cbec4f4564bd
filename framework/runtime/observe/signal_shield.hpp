#pragma once

#include <sys/types.h>

#include <set>

namespace tenon::runtime {

/// Keeps signals from breaking observed calls.
///
/// A call waits for the observer in a sleep that a signal can interrupt. In a process whose handler
/// lacks SA_RESTART, as dash's for SIGCHLD does, `open` and `stat` would then fail with EINTR,
/// which they never do unobserved. So such a process is traced, and as a signal is delivered to it,
/// an interrupted observed call is marked to start again. Tracing ends when it executes a program.
///
/// Only the worker's main thread may use it, since a tracer is a thread.
class SignalShield {
public:
    /// Starts tracing every thread of the process that this thread belongs to.
    static void cover(pid_t thread);

    /// Says whether a thread's latest call may wait by itself, as opening a pipe does. A signal is
    /// meant to interrupt such a call.
    void set_may_block(pid_t thread, bool may_block);

    /// Lets a traced thread go on from a stop that `waitpid` reported.
    void resume(pid_t thread, int wait_status) const;

private:
    std::set<pid_t> blocking_;
};

}  // namespace tenon::runtime
