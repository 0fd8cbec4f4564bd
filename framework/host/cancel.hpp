#pragma once

#include <string>

#include <boost/describe.hpp>

#include "tenon/sdk/path.hpp"

namespace tenon::host {

struct CancelReport {
    Path run;
    bool was_running = false;
    std::size_t slurm_tasks = 0;  ///< Those that it ended and that no coordinator was following.
};
BOOST_DESCRIBE_STRUCT(CancelReport, (), (run, was_running, slurm_tasks))

/// Stops a run as Ctrl-C does, by SIGTERM to the process that holds it, and returns once that has
/// let go and Slurm has no job of the run. A run that has ended is left as it is.
///
/// Throws RUN_ELSEWHERE for a run that it cannot reach, and SLURM_SURVIVORS.
CancelReport cancel(const Path& run);

/// Cancels the jobs of a run that has lost its coordinator, and returns the number of their tasks.
/// Throws SLURM_SURVIVORS.
std::size_t end_slurm_jobs(const Path& run);

}  // namespace tenon::host
