#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "tenon/evidence/run_records.hpp"
#include "tenon/parallel/cancellation.hpp"
#include "tenon/parallel/listener.hpp"

namespace tenon::host {

using parallel::Cancellation;
using parallel::Listener;

/// How much of this machine a run may use, and where. None of it changes a result.
struct Allowance {
    std::optional<int> jobs;  ///< By default, the CPUs that this process may use.
    std::map<std::string, std::uint64_t> resources;  ///< "memory" is in bytes.
    std::optional<Path> work_dir;                    ///< By default, steps run inside the run.
    std::optional<int> slurm_jobs;  ///< The most tasks to have in Slurm's queue at once.
};

/// What to run or plan. Relative paths are from the working directory.
struct RunRequest {
    Path document;
    std::optional<Path> output_root;    ///< By default, `outputs` beside the document.
    std::vector<std::string> settings;  ///< Each "name=value".
    std::optional<Path> inputs_file;
    std::vector<std::string> only;  ///< Names of nodes or ids of cases.
    bool fail_fast = false;
    evidence::CacheMode cache = evidence::CacheMode::readwrite;
    std::optional<Path> cache_dir;  ///< By default, `cache` in the output root.
    Allowance allowance;

    /// `slurm` is for the nodes that name no executor; `local` is for every node.
    std::optional<workflow::Executor> executor;
};

/// The caller's hold on an operation while it lasts.
struct Controls {
    Listener listener;
    const Cancellation* cancellation = nullptr;
};

}  // namespace tenon::host
