#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tenon/host/host.hpp"
#include "tenon/host/request.hpp"

namespace tenon::host {

struct CaseFailure {
    std::string node_id;
    std::vector<Fault> faults;
    std::optional<Path> log;   ///< Its standard error, or its output if that is all it wrote.
    std::optional<Path> work;  ///< The directory that its last attempt left.
};

struct RunReport {
    /// Absolute. It is still named run.tmp-<id> if the run was cancelled or could not be written,
    /// and is absent if it was never begun.
    std::optional<Path> run;
    evidence::RunStatus status = evidence::RunStatus::failed;
    bool up_to_date = false;
    evidence::Counts counts;  ///< `succeeded` counts the cases that this call executed.
    double seconds = 0;

    /// The first of the cases that fail the run: those that `allow_failure` does not cover.
    std::vector<CaseFailure> failures;
    std::vector<Fault> faults;  ///< Those that belong to no case.
};

/// Runs a document, or names a run that is up to date. It throws only while nothing has been run
/// or created: for a bad request, a bad document, or something that the machine lacks. Whatever
/// goes wrong later is in the report.
RunReport run(const Host& host, const RunRequest& request, const Controls& controls = {});

/// Continues an interrupted run in its own directory. `allowance` adds to what the run was given.
/// It throws as `run` does, and RESUME_CHANGED if a source, a program or a schema has changed.
RunReport resume(const Host& host, const Path& run, const Allowance& allowance = {},
                 const Controls& controls = {});

}  // namespace tenon::host
