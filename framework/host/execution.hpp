#pragma once

#include <functional>
#include <set>

#include "tenon/host/run.hpp"
#include "tenon/host/snapshots.hpp"

namespace tenon::host {

/// A study that has passed its checks.
struct Launch {
    Site& site;
    Study& study;
    const Snapshots& snapshots;
    const std::set<std::string>& sources;  ///< Those known in advance.
    /// Of the run to continue. Without one, a new run is made.
    std::optional<evidence::Manifest> interrupted;
};

/// Claims the run's directory, takes every case to its end, and seals the run. It does not throw:
/// a run that cannot be written is reported as failed, and can be resumed.
RunReport execute(const Launch& launch, const Listener& listener);

/// Times an operation. If it throws once it has been cancelled, that is reported instead: its
/// faults would only be those of the workers that were stopped.
RunReport timed_report(const Controls& controls, const std::function<RunReport()>& operation);

}  // namespace tenon::host
