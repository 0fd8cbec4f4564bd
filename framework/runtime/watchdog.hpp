#pragma once

#include <chrono>
#include <mutex>
#include <optional>
#include <vector>

#include "tenon/sdk/file.hpp"

namespace tenon::runtime {

/// A thread that ends the worker, with every process that it started, when the coordinator dies,
/// when the worker is told to terminate, or when a plugin's hook overruns. It works however stuck
/// the worker's own thread is. There is one, for the life of the process.
class Watchdog {
public:
    /// SIGINT, SIGTERM and SIGHUP must be blocked in every thread.
    explicit Watchdog(int channel);

    /// Directories to remove before the worker is ended: they may hold secrets.
    void set_scratch(std::vector<Path> directories);

    /// Returns at once, unless the worker is being ended: then it never returns. Call it before
    /// starting a command, and before recording its end, which the watchdog may have caused.
    void halt_if_ending();

    /// Ends every process that the worker started, removes the scratch, and exits.
    [[noreturn]] void end_worker(int exit_code);

    /// While it lives, the worker has that long.
    class Deadline {
    public:
        Deadline(Watchdog& watchdog, std::optional<std::chrono::milliseconds> limit);
        Deadline(const Deadline&) = delete;
        Deadline& operator=(const Deadline&) = delete;
        ~Deadline();

    private:
        int timer_ = -1;
    };

private:
    [[noreturn]] void watch(int channel);

    Descriptor timer_;
    Descriptor signals_;
    std::mutex ending_;
    std::vector<Path> scratch_;
};

/// How long a plugin may take to load, or to plan one step.
std::chrono::milliseconds planning_limit();

}  // namespace tenon::runtime
