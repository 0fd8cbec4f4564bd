#pragma once

#include <chrono>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "tenon/workflow/node.hpp"

// What a case asks of Slurm. Nothing here touches a disk, a process or a clock.

namespace tenon::parallel::slurm {

/// `chosen` is the run's executor: `local` keeps every case here.
bool runs_on_slurm(std::optional<workflow::Executor> chosen, const workflow::Policy& policy);

/// The longest that each partition lets a job run. The default partition is also there as "".
using PartitionLimits = std::map<std::string, std::chrono::seconds>;

/// Cases of one shape may share tasks.
struct Shape {
    std::vector<std::string> options;    ///< Of `sbatch`.
    std::vector<std::string> variables;  ///< The names of those that steps are passed.

    /// A task takes a further case only while it is younger than this, so that the case still has
    /// its whole timeout before the task's limit.
    std::chrono::seconds window{0};
};

Shape shape_of(const workflow::Policy& policy, const PartitionLimits& limits);

/// A time as Slurm writes it: "30", "1:30:00", "2-12". Nothing for "infinite" or a mistake.
std::optional<std::chrono::seconds> read_slurm_time(std::string_view text);

}  // namespace tenon::parallel::slurm
