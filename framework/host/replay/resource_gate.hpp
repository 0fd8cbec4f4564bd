#pragma once

#include <condition_variable>
#include <mutex>

#include "tenon/parallel/resources.hpp"

namespace tenon::host {

/// Lets threads share a capacity by waiting for their turn.
class ResourceGate {
public:
    explicit ResourceGate(parallel::Capacity capacity) : free_(std::move(capacity)) {}

    /// Waits for resources, which must fit the capacity, and holds them while it lives.
    class Turn {
    public:
        Turn(ResourceGate& gate, const parallel::Resources& wanted) : gate_(gate) {
            std::unique_lock guard(gate_.mutex_);
            gate_.released_.wait(guard, [&] { return gate_.free_.has_room_for(wanted); });
            grant_ = gate_.free_.take(wanted);
        }

        Turn(const Turn&) = delete;
        Turn& operator=(const Turn&) = delete;

        ~Turn() {
            const std::lock_guard guard(gate_.mutex_);
            gate_.free_.give_back(grant_);
            gate_.released_.notify_all();
        }

        const parallel::Grant& grant() const { return grant_; }

    private:
        ResourceGate& gate_;
        parallel::Grant grant_;
    };

private:
    std::mutex mutex_;
    std::condition_variable released_;
    parallel::FreeResources free_;
};

}  // namespace tenon::host
