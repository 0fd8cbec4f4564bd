#include "tenon/parallel/slurm/loss.hpp"

#include <fmt/format.h>

namespace tenon::parallel::slurm {
namespace {

/// Where jobs are preempted, that is routine.
constexpr int pardons_for_preemption = 100;

bool was_requeued(const Claim& claim, const QueuedTask* task) {
    return task != nullptr && task->id.restarts > claim.task.restarts;
}

}  // namespace

bool has_left(const Claim& claim, const QueuedTask* task) {
    return task == nullptr || !task->is_live() || was_requeued(claim, task);
}

bool may_have_reported(const Claim& claim, const QueuedTask* task) {
    return task == nullptr || (task->state == "COMPLETED" && !was_requeued(claim, task));
}

Loss loss_of(const Claim& claim, const QueuedTask* task) {
    const std::string job = fmt::format("the job {} on {}", claim.task.text(), claim.node);
    const std::string state = task != nullptr ? task->state : "";

    if (was_requeued(claim, task) || state == "PREEMPTED") {
        return {.fault = Fault{.code = "SLURM_REQUEUED",
                               .message = fmt::format("Slurm preempted or requeued {}", job)},
                .pardons = pardons_for_preemption};
    }

    if (state == "TIMEOUT" && claim.earlier_cases > 0) {
        return {.fault = Fault{.code = "SLURM_JOB_LOST",
                               .message = job + " reached its time limit, of which other cases had "
                                                "used a part"},
                .pardons = pardons_for_loss,
                .needs_own_task = true};
    }
    if (state == "TIMEOUT") {
        return {.status = workflow::Status::timed_out,
                .fault = Fault{.code = "SLURM_TIME_LIMIT",
                               .message = job + " reached its time limit",
                               .hint = "raise the node's `timeout`, or `time` in its `slurm` map"}};
    }

    if (state == "OUT_OF_MEMORY") {
        return {.fault = Fault{.code = "SLURM_OUT_OF_MEMORY",
                               .message = job + " ran out of memory",
                               .hint = "raise `memory` in the node's `resources`"}};
    }

    const std::string ending = task != nullptr ? "ended as " + state : "left the queue";
    return {
        .fault = Fault{.code = "SLURM_JOB_LOST",
                       .message = fmt::format("{} was lost: it {} with no result", job, ending)},
        .pardons = pardons_for_loss};
}

}  // namespace tenon::parallel::slurm
