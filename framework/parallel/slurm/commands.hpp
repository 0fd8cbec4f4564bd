#pragma once

#include <array>
#include <string>
#include <vector>

#include "tenon/parallel/slurm/replies.hpp"

namespace tenon::parallel::slurm {

/// Throws SLURM_MISSING unless `sbatch`, `squeue` and `scancel` are on PATH.
void require_slurm_commands();

/// One job array.
struct JobArray {
    std::string submission;
    std::size_t tasks = 1;
    std::vector<std::string> options;
    std::vector<std::string> environment;  ///< All that the job gets of this process's.
};

/// Runs Slurm's commands for the jobs of one run, without the variables by which the user's shell
/// would change what they do. No command outlasts `patience`. Safe to use from many threads.
class Commands {
public:
    /// A command ends as soon as one of the descriptors is readable.
    explicit Commands(const std::string& run_id, std::array<int, 2> stop_signals = {-1, -1});

    SubmitReply submit(const JobArray& array) const;

    /// The run's tasks, with those that have ended and that Slurm still remembers. Throws
    /// SLURM_UNREACHABLE.
    std::vector<QueuedTask> queue() const;

    // Only `queue` tells whether these worked.
    void cancel(const std::vector<std::string>& jobs) const;
    void cancel_pending(const std::vector<std::string>& jobs) const;

    // These are empty if Slurm does not tell.
    PartitionLimits partition_limits() const;
    std::string configuration() const;

private:
    CommandResult run(std::vector<std::string> argv, std::string_view input = {}) const;
    CommandResult run_or_throw(std::vector<std::string> argv, std::string_view input) const;

    std::string name_prefix_;
    std::array<int, 2> stop_signals_;
};

}  // namespace tenon::parallel::slurm
