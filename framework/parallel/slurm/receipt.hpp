#pragma once

#include <functional>

#include "tenon/evidence/clock.hpp"
#include "tenon/parallel/slurm/dispatcher.hpp"

namespace tenon::parallel::slurm {

/// An attempt that is back from Slurm.
struct Receipt {
    runtime::AttemptReport report;
    evidence::SlurmRecord where;

    /// By the node's clock. Absent if the attempt was lost.
    std::optional<std::pair<evidence::Time, evidence::Time>> times;

    int pardons = 0;  ///< As in a loss.
    bool needs_own_task = false;
};

/// Waits until that time. False if there is to be no more waiting.
using Pause = std::function<bool(Time until)>;

/// Withdraws an order that has ended, and moves what it left into the case's directory as that
/// attempt, but for the schema reference. A report counts only once the files that it names have
/// arrived and match their digests; it waits for that until `deadline`.
Receipt receive(const runtime::slurm::Spool& spool, const Ending& ending,
                const Path& case_directory, int attempt, Time deadline, const Pause& pause);

}  // namespace tenon::parallel::slurm
