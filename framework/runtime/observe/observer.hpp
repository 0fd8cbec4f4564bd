#pragma once

#include <linux/seccomp.h>

#include <functional>
#include <optional>
#include <string>

#include "tenon/runtime/observe/filtered_thread.hpp"
#include "tenon/runtime/observe/read_recorder.hpp"
#include "tenon/runtime/observe/signal_shield.hpp"

namespace tenon::runtime {

/// Sees each path that a step's processes use, through seccomp user notification, and tells a
/// recorder. It needs no privileges, and changes no call's result. For the worker's main thread.
class Observer {
public:
    /// Throws OBSERVATION_REFUSED with the reason.
    Observer();

    /// Null between steps.
    void report_to(ReadRecorder* recorder);

    /// Calls a function on the filtered thread, and serves until it returns. It and every process
    /// that it starts are observed.
    void call(const std::function<void()>& function);

    /// Readable when a call is waiting to be served.
    int descriptor() const { return thread_.listener(); }

    /// Records one waiting call, and lets it go on.
    void serve();

    /// Lets a process go on from a stop that `waitpid` reported.
    void resume(pid_t thread, int wait_status) const { shield_.resume(thread, wait_status); }

private:
    void record(const seccomp_notif& notification);
    void record_path(const seccomp_notif& notification, const PathArgument& argument, Use use);
    std::optional<std::string> absolute_path(const seccomp_notif& notification,
                                             const PathArgument& argument) const;

    FilteredThread thread_;
    SignalShield shield_;
    ReadRecorder* recorder_ = nullptr;

    /// Until a process changes its directory, none needs to be asked where it is.
    bool directory_changed_ = false;
};

}  // namespace tenon::runtime
