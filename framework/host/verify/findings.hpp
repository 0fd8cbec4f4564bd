#pragma once

#include <functional>
#include <mutex>
#include <string>
#include <vector>

#include "tenon/sdk/fault.hpp"
#include "tenon/sdk/path.hpp"

namespace tenon::host {

/// What one verification has found wrong. Safe to use from many threads.
class Findings {
public:
    explicit Findings(const Path& run) : run_prefix_(run.string() + '/') {}

    void add_fault(Fault fault);
    void add_warning(Fault fault);

    /// Runs checks and keeps what they throw, with the id of their case if they have one.
    /// False if they threw.
    bool passes(const std::function<void()>& checks, const std::string& node_id = {});

    /// Each once, by path.
    std::vector<Fault> faults() const;
    std::vector<Fault> warnings() const;

private:
    void add(std::vector<Fault>& list, Fault fault);

    std::string run_prefix_;
    std::mutex mutex_;
    std::vector<Fault> faults_;
    std::vector<Fault> warnings_;
};

/// "<path> <problem>".
Fault file_fault(std::string code, const std::string& path, std::string_view problem,
                 std::string hint = {});

/// Throws RECORD_MISMATCH: "<path> <problem>".
[[noreturn]] void refuse_record(const std::string& path, std::string_view problem);

}  // namespace tenon::host
