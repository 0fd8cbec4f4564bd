#pragma once

#include <sys/types.h>

#include <optional>
#include <span>
#include <string>

#include "tenon/runtime/channel.hpp"
#include "tenon/runtime/death.hpp"
#include "tenon/sdk/path.hpp"

namespace tenon::runtime {

/// The handle of a coordinator, or of a Slurm task, on one worker. One thread uses it at a time.
class WorkerProcess {
public:
    explicit WorkerProcess(const Path& program);
    WorkerProcess(const WorkerProcess&) = delete;
    WorkerProcess& operator=(const WorkerProcess&) = delete;

    /// Waits until the worker, and everything that it started, has ended.
    ~WorkerProcess();

    pid_t id() const { return id_; }

    /// Readable once the worker has answered or died.
    int descriptor() const { return channel_->descriptor(); }

    /// If the worker has died, the next `await_reply` says so.
    void send(const Message& request) const { channel_->send(request); }

    /// Nothing if the worker died. Once any of the `stop_signals` descriptors is readable the
    /// worker is told to cancel, and is ended if it does not answer soon.
    std::optional<Message> await_reply(std::span<const int> stop_signals);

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
    std::optional<Channel> channel_;
    pid_t id_ = 0;
    bool cancelled_ = false;
    bool buried_ = false;
};

}  // namespace tenon::runtime
