#include "tenon/cli/progress_display.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <cmath>

#include <fmt/format.h>

#include "tenon/cli/wording.hpp"
#include "tenon/sdk/record.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::cli {
namespace {

using evidence::Status;

constexpr std::string_view erase_line = "\r\x1B[K";
constexpr std::chrono::milliseconds frame_time(100);
constexpr std::size_t bar_cells = 20;

std::size_t terminal_columns() {
    constexpr std::size_t usual_columns = 80;
    winsize size{};
    const bool is_known = ::ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0;
    return is_known ? size.ws_col : usual_columns;
}

}  // namespace

ProgressDisplay::~ProgressDisplay() {
    if (!painter_.joinable()) {
        return;
    }

    std::unique_lock guard(mutex_);
    ended_ = true;
    guard.unlock();

    ending_.notify_one();
    painter_.join();
    console_.draw(erase_line);
}

host::Listener ProgressDisplay::listener() {
    return {
        .run_started = [this](const Path&, const auto& progress) { start(progress); },
        .attempt_started =
            [this](std::string_view node_id, const auto& progress) {
                const std::lock_guard guard(mutex_);
                progress_ = progress;
                running_.emplace(node_id);
            },
        .case_ended = [this](const auto& news, const auto& progress) { end_case(news, progress); },
        .notice =
            [this](std::string_view message) {
                const std::lock_guard guard(mutex_);
                print(console_.coloured(Colour::yellow, "note: ") + printable(message));
            }};
}

void ProgressDisplay::start(const parallel::Progress& progress) {
    progress_ = progress;
    started_ = Clock::now();
    if (console_.is_live()) {
        painter_ = std::thread([this] { keep_drawing(); });
    }
}

void ProgressDisplay::end_case(const parallel::CaseNews& news, const parallel::Progress& progress) {
    const std::lock_guard guard(mutex_);
    progress_ = progress;
    if (const auto running = running_.find(news.node_id); running != running_.end()) {
        running_.erase(running);
    }

    const bool has_failed = news.status == Status::failed || news.status == Status::timed_out;
    if (!has_failed && (console_.is_live() || news.status != Status::succeeded)) {
        return;
    }

    const std::string status =
        console_.coloured(has_failed ? Colour::red : Colour::green, name_of(news.status));
    std::string line = fmt::format("[{}/{}] {} {} ({})", progress.counts.total(), progress.total,
                                   status, printable(news.node_id), duration_text(news.seconds));
    if (!news.faults.empty()) {
        line += ": " + printable(split(news.faults.front().message, '\n').front());
    }
    print(line);
}

void ProgressDisplay::print(const std::string& line) const {
    console_.note(console_.is_live() ? std::string(erase_line) + line : line);
}

void ProgressDisplay::keep_drawing() {
    std::unique_lock guard(mutex_);
    while (!ended_) {
        console_.draw(std::string(erase_line) + bar());
        ending_.wait_for(guard, frame_time, [this] { return ended_; });
    }
}

std::string ProgressDisplay::bar() const {
    const auto ended = static_cast<std::size_t>(progress_.counts.total());
    const std::size_t filled = bar_cells * ended / std::max<std::size_t>(progress_.total, 1);

    std::string text = fmt::format("[{:=<{}}{: <{}}] {}/{}", "", filled, "", bar_cells - filled,
                                   ended, progress_.total);
    if (ended > 0) {
        text += "  " + counts_text(progress_.counts);
    }
    text += time_left();
    if (!running_.empty()) {
        text += fmt::format("  {} running: {}", progress_.running, printable(*running_.begin()));
    }

    // A line that wraps could not be redrawn. Three columns are kept for the dots.
    return shortened(text, std::max<std::size_t>(terminal_columns(), 8) - 4);
}

/// Cached and skipped cases take no time, so only executed ones tell the pace.
std::string ProgressDisplay::time_left() const {
    const evidence::Counts& counts = progress_.counts;
    const int executed = counts.succeeded + counts.failed + counts.timed_out;
    const std::chrono::duration<double> elapsed = Clock::now() - started_;
    if (executed == 0) {
        return "  " + duration_text(std::floor(elapsed.count()));
    }

    const double left = static_cast<double>(progress_.total) - counts.total();
    return fmt::format("  {} left", duration_text(std::ceil(elapsed.count() / executed * left)));
}

}  // namespace tenon::cli
