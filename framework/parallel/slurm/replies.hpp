#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tenon/parallel/slurm/shape.hpp"
#include "tenon/runtime/slurm/spool.hpp"

// What Slurm's commands say, and what that means. Nothing here starts one.

namespace tenon::parallel::slurm {

using runtime::slurm::TaskId;

struct CommandResult {
    bool succeeded = false;
    bool was_cut_short = false;  ///< It gave no answer in time, or was waiting to try again.
    std::string out;
    std::string err;

    /// Why it failed, on one line.
    std::string complaint() const;
};

/// A line of `squeue`.
struct QueuedTask {
    TaskId id;
    std::string state;
    std::string reason;
    std::string submission;  ///< The job's name, after the run's prefix.

    /// It has not reached a final state.
    bool is_live() const;

    bool is_pending() const { return state == "PENDING"; }
};

constexpr const char* queue_format =
    "--Format=ArrayJobID:|,ArrayTaskID:|,RestartCnt:|,State:|,Reason:|,Name:";

/// The tasks whose job's name has that prefix.
std::vector<QueuedTask> read_queue(std::string_view text, std::string_view prefix);

struct SubmitReply {
    enum class Kind {
        accepted,
        full,     ///< A limit of the site, which passes.
        unclear,  ///< The job may or may not be in the queue.
        refused,  ///< Asking again would not help.
    };

    Kind kind = Kind::unclear;
    std::string text;  ///< The job's id, or what went wrong.
};

/// What `sbatch` says while it waits for room, which it would do for minutes.
constexpr std::string_view sbatch_waits = "sleeping and retrying";

SubmitReply read_submit_reply(const CommandResult& result);

/// From `sinfo --format=%P|%l`.
PartitionLimits read_partition_limits(std::string_view text);

/// A number from `scontrol show config`.
std::optional<std::size_t> read_setting(std::string_view config, std::string_view name);

}  // namespace tenon::parallel::slurm
