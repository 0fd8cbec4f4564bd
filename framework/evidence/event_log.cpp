#include "tenon/evidence/event_log.hpp"

#include <unistd.h>

#include <fmt/format.h>

#include "tenon/evidence/clock.hpp"
#include "tenon/evidence/layout.hpp"
#include "tenon/sdk/file_lock.hpp"
#include "tenon/sdk/record.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::evidence {
namespace {

/// Even with each byte escaped, the event then fits a line that `for_each_line` leaves whole.
constexpr std::size_t longest_event_message = 8UL * 1024;

[[noreturn]] void refuse_live_run(const Path& run) {
    throw Error(Fault{.code = "RUN_LIVE",
                      .message = fmt::format("{} is still running", run.string()),
                      .hint = "wait for it, or stop it with Ctrl-C or `tenon cancel`",
                      .path = run.string()});
}

/// Where locks do not work no run can have been started, and reading must not depend on them.
bool is_held(const File& log) {
    try {
        return !try_lock(log, LockKind::shared);
    } catch (const Error&) {
        return false;
    }
}

bool try_claim(const File& log) {
    try {
        return try_lock(log, LockKind::exclusive);
    } catch (Error& error) {
        error.faults().front().hint =
            "an output root needs flock(2): mount it with locks, or choose another with -o";
        throw;
    }
}

File open_log(const Path& run) {
    const Path path = run / run_file::log;
    if (std::optional<File> existing = hold_idle_run(run)) {
        existing->set_access(Access::writable);
    }

    // A reader may hold the lock for a moment, so only another writer is a reason to refuse.
    File file = File::append(path);
    while (!try_claim(file)) {
        hold_idle_run(run);
    }
    return file;
}

/// A kill may have cut the last line short.
void drop_partial_line(File& file) {
    const std::string text = file.read_all();
    const auto whole = static_cast<off_t>(text.rfind('\n') + 1);
    if (!text.empty() && ::ftruncate(file.descriptor(), whole) != 0) {
        throw_system_error("write", file.path().string());
    }
}

}  // namespace

EventLog::EventLog(const Path& run) : file_(open_log(run)) {
    drop_partial_line(file_);
}

void EventLog::append(Event event) {
    if (event.message) {
        event.message = shortened(*event.message, longest_event_message);
    }

    // The time is read under the lock, so that the lines are in time order.
    const std::lock_guard guard(mutex_);
    event.time = timestamp(now());
    file_.write(message_text(event) + '\n');
}

void EventLog::close() {
    file_.set_access(Access::read_only);
}

bool is_live(const Path& run) {
    const std::optional<File> log = File::open_if_present(run / run_file::log, Links::refuse);
    return log && is_held(*log);
}

void await_idle(const Path& run) {
    if (const std::optional<File> log = File::open_if_present(run / run_file::log, Links::refuse)) {
        lock(*log, LockKind::shared);
    }
}

std::optional<File> hold_idle_run(const Path& run) {
    std::optional<File> log = File::open_if_present(run / run_file::log, Links::refuse);
    if (log && is_held(*log)) {
        refuse_live_run(run);
    }
    return log;
}

}  // namespace tenon::evidence
