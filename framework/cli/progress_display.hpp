#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <set>
#include <string>
#include <thread>

#include "tenon/cli/console.hpp"
#include "tenon/host/request.hpp"

namespace tenon::cli {

/// Shows a run on standard error: a live bar on a terminal, and elsewhere a line for each case that
/// is executed or fails.
class ProgressDisplay {
public:
    explicit ProgressDisplay(const Console& console) : console_(console) {}

    ProgressDisplay(const ProgressDisplay&) = delete;
    ProgressDisplay& operator=(const ProgressDisplay&) = delete;

    /// Takes the bar off the screen.
    ~ProgressDisplay();

    /// It must not outlive the display.
    host::Listener listener();

private:
    using Clock = std::chrono::steady_clock;

    void start(const parallel::Progress& progress);
    void end_case(const parallel::CaseNews& news, const parallel::Progress& progress);
    void print(const std::string& line) const;
    void keep_drawing();
    std::string bar() const;
    std::string time_left() const;

    const Console& console_;

    std::mutex mutex_;
    parallel::Progress progress_;
    std::set<std::string, std::less<>> running_;
    Clock::time_point started_;

    std::condition_variable ending_;
    bool ended_ = false;
    std::thread painter_;
};

}  // namespace tenon::cli
