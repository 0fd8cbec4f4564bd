#pragma once

#include "tenon/parallel/slurm/commands.hpp"

namespace tenon::parallel::slurm {

enum class Urgency {
    at_once,
    after_a_moment,  ///< Tasks that are running have nothing to do, and may leave by themselves.
};

/// Cancels every job of the run, and waits until the queue shows none. Returns how many tasks that
/// ended. Throws SLURM_SURVIVORS, with their ids, if some stay or if Slurm does not answer.
std::size_t end_jobs(const std::string& run_id, Urgency urgency);

}  // namespace tenon::parallel::slurm
