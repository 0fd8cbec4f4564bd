#pragma once

#include <chrono>
#include <cstddef>

namespace tenon::parallel::slurm {

using Time = std::chrono::steady_clock::time_point;

struct QueueLimits {
    std::size_t tasks = 500;   ///< In the queue at once.
    std::size_t array = 1000;  ///< In one array.
};

/// Decides how many tasks may be submitted. Most limits of a site show only as refusals, so it
/// halves what was refused, and later tries for more again.
class Throttle {
public:
    explicit Throttle(QueueLimits limits) : limits_(limits), ceiling_(limits.tasks) {}

    /// The largest array to submit now, with that many tasks in the queue.
    std::size_t room(std::size_t queued, Time now);

    void note_full(std::size_t asked, std::size_t queued, Time now);

    void note_accepted() { pause_ = shortest_pause; }

private:
    static constexpr std::chrono::seconds shortest_pause{1};

    QueueLimits limits_;
    std::size_t ceiling_;
    Time ceiling_changed_;
    Time paused_until_;
    std::chrono::seconds pause_ = shortest_pause;
};

}  // namespace tenon::parallel::slurm
