#pragma once

#include <sys/types.h>

#include <optional>
#include <span>
#include <string>

#include "tenon/runtime/channel.hpp"
#include "tenon/sdk/path.hpp"

namespace tenon::parallel {

/// How a worker ended without answering.
struct Death {
    bool overran = false;  ///< A plugin's hook took too long.
    std::string cause;     ///< "was killed by signal 11 (SIGSEGV)", and its last words.
};

/// The coordinator's handle on one worker. One thread uses it at a time.
class WorkerProcess {
public:
    explicit WorkerProcess(const Path& program);
    WorkerProcess(const WorkerProcess&) = delete;
    WorkerProcess& operator=(const WorkerProcess&) = delete;

    /// Waits until the worker, and everything that it started, has ended.
    ~WorkerProcess();

    pid_t id() const { return id_; }

    /// If the worker has died, the next `await_reply` says so.
    void send(const runtime::Message& request) const { channel_->send(request); }

    /// Nothing if the worker died. Once any of the `stop_signals` descriptors is readable the
    /// worker is told to cancel, and is ended if it does not answer soon.
    std::optional<runtime::Message> await_reply(std::span<const int> stop_signals);

    /// One that was told to cancel takes no further request.
    bool was_cancelled() const { return cancelled_; }

    /// Tells it to end, without waiting.
    void dismiss();

    /// Waits for its end, and removes what it left behind.
    Death bury();

private:
    bool becomes_readable(std::span<const int> stop_signals);

    Path private_directory_;
    Descriptor last_words_;
    std::optional<runtime::Channel> channel_;
    pid_t id_ = 0;
    bool cancelled_ = false;
    bool buried_ = false;
};

}  // namespace tenon::parallel
