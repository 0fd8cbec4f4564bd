#include "tenon/parallel/slurm/throttle.hpp"

#include <algorithm>

namespace tenon::parallel::slurm {
namespace {

constexpr std::chrono::seconds between_raises(30);
constexpr std::chrono::seconds longest_pause(60);

}  // namespace

std::size_t Throttle::room(std::size_t queued, Time now) {
    if (ceiling_ < limits_.tasks && now - ceiling_changed_ >= between_raises) {
        ceiling_ = std::min(limits_.tasks, ceiling_ + ceiling_ / 4 + 1);
        ceiling_changed_ = now;
    }
    return now < paused_until_ || queued >= ceiling_ ? 0
                                                     : std::min(limits_.array, ceiling_ - queued);
}

void Throttle::note_full(std::size_t asked, std::size_t queued, Time now) {
    ceiling_ = std::max<std::size_t>(1, queued + asked / 2);
    ceiling_changed_ = now;

    if (asked == 1) {
        paused_until_ = now + pause_;
        pause_ = std::min(2 * pause_, longest_pause);
    }
}

}  // namespace tenon::parallel::slurm
