#pragma once

#include <atomic>

#include "tenon/sdk/file.hpp"

namespace tenon::parallel {

/// Asks an operation to stop. It cannot be taken back.
class Cancellation {
public:
    Cancellation();

    /// From any thread, or from a signal handler.
    void cancel() noexcept;

    bool is_cancelled() const { return cancelled_; }

    /// Readable once cancelled.
    int descriptor() const { return event_.get(); }

private:
    std::atomic<bool> cancelled_ = false;
    Descriptor event_;
};

}  // namespace tenon::parallel
