#pragma once

#include <optional>

#include "tenon/parallel/slurm/replies.hpp"

// What it means that an attempt has no report.

namespace tenon::parallel::slurm {

using runtime::slurm::Claim;

struct Loss {
    workflow::Status status = workflow::Status::failed;
    std::optional<Fault> fault;  ///< None if the run was stopped.

    /// How often a case may meet this fault and be tried again without using up its `retries`.
    int pardons = 0;

    /// Its next attempt is to have a task to itself.
    bool needs_own_task = false;
};

/// How often a case is tried again after it was lost.
constexpr int pardons_for_loss = 2;

/// Whether the start of the task that made the claim is over. `task` is its line in a listing of
/// the queue that is later than the claim, or null if there is none.
bool has_left(const Claim& claim, const QueuedTask* task);

/// Whether such a task ended by itself, and so has probably written a report that is late.
bool may_have_reported(const Claim& claim, const QueuedTask* task);

Loss loss_of(const Claim& claim, const QueuedTask* task);

}  // namespace tenon::parallel::slurm
