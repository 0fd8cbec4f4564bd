#pragma once

#include <functional>
#include <string>
#include <vector>

#include "tenon/evidence/run_records.hpp"

namespace tenon::parallel {

struct Progress {
    evidence::Counts counts;
    std::size_t total = 0;  ///< It grows when a node's values give an axis.
    std::size_t running = 0;
};

struct CaseNews {
    std::string_view node_id;
    evidence::Status status = evidence::Status::succeeded;
    double seconds = 0;
    const std::vector<Fault>& faults;
};

/// Is told how a run is going. Calls come from any thread, one at a time, and hold the run up while
/// they last. Each function may be empty, and none may throw.
struct Listener {
    std::function<void(const Path& run, const Progress&)> run_started;
    std::function<void(std::string_view node_id, const Progress&)> attempt_started;
    std::function<void(const CaseNews&, const Progress&)> case_ended;
    std::function<void(std::string_view message)> notice;
};

}  // namespace tenon::parallel
