#pragma once

#include <atomic>
#include <exception>
#include <functional>
#include <thread>

#include "tenon/sdk/file.hpp"

namespace tenon::runtime {

/// A thread under the observing seccomp filter, which every process that it starts inherits. The
/// filter is installed once per worker, since that costs far more than a step's calls. The worker's
/// other threads stay free of it, so they can answer, and can start steps that are not observed.
class FilteredThread {
public:
    /// Throws OBSERVATION_REFUSED with the kernel's reason.
    FilteredThread();
    FilteredThread(const FilteredThread&) = delete;
    FilteredThread& operator=(const FilteredThread&) = delete;
    ~FilteredThread();

    /// Readable when an observed call is waiting for its answer.
    int listener() const { return listener_.get(); }

    /// Readable when the function has returned.
    int done() const { return done_.get(); }

    /// The function must last until `finish`.
    void start(const std::function<void()>& function);

    /// Waits for the function, and throws what it threw.
    void finish();

private:
    void serve();
    void stop();

    Descriptor listener_;
    Descriptor done_;
    Descriptor started_;
    std::atomic<const std::function<void()>*> function_ = nullptr;
    std::exception_ptr failure_;
    std::thread thread_;
};

}  // namespace tenon::runtime
