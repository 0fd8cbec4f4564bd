#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "tenon/sdk/path.hpp"

// The logs of a case, also while it runs. `run` has its links resolved.

namespace tenon::host {

/// Either may not exist: a log appears with its first byte, and a skipped case has none.
struct LogFiles {
    Path out;
    Path err;
};

/// The cases whose logs a name or an id stands for: as `find_cases`, but a node that holds a
/// workflow stands for the nodes inside it.
std::vector<std::string> find_logged_cases(const Path& run, const std::string& node);

/// The case's own once it has ended, and until then those of its latest attempt.
LogFiles log_files(const Path& run, const std::string& node_id);

/// Takes a piece of either log. False stops the following.
using LogSink = std::function<bool(std::string_view bytes)>;

/// Hands over both logs as they grow, from the latest attempt on, until the case or the run has
/// ended. It waits for a case that has yet to start. `node` must stand for one case (BAD_USAGE).
/// Returns the run's directory, whose name may have changed meanwhile.
Path follow_logs(const Path& run, const std::string& node, const LogSink& sink);

}  // namespace tenon::host
