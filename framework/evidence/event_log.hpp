#pragma once

#include <mutex>
#include <optional>
#include <string>

#include <boost/describe.hpp>

#include "tenon/evidence/node_records.hpp"
#include "tenon/sdk/file.hpp"

namespace tenon::evidence {

enum class EventKind {
    run_started,
    run_resumed,
    attempt_started,
    attempt_finished,
    node_finished,
    notice,
    run_finished,
};

BOOST_DESCRIBE_ENUM(EventKind, run_started, run_resumed, attempt_started, attempt_finished,
                    node_finished, notice, run_finished)

struct Event {
    std::string time;  ///< Set by the log.
    EventKind event = EventKind::notice;
    std::optional<std::string> node_id;
    std::optional<int> attempt;
    std::optional<std::string> status;
    std::optional<std::string> message;
};

BOOST_DESCRIBE_STRUCT(Event, (), (time, event, node_id, attempt, status, message))

/// run.log.jsonl, and the run's lock: a run is live exactly while a process holds this file.
/// Safe to use from many threads.
class EventLog {
public:
    /// Creates the log, or continues it after its last whole line. Throws RUN_LIVE if it is held.
    explicit EventLog(const Path& run);

    void append(Event event);

    /// Makes it read-only. The lock lasts until this object ends.
    void close();

private:
    std::mutex mutex_;
    File file_;
};

/// Whether a process is working on the run. It writes nothing, and is false where the file system
/// has no locks.
bool is_live(const Path& run);

/// Returns once none is.
void await_idle(const Path& run);

/// Throws RUN_LIVE if one is, and keeps others from resuming the run while the result lives.
/// Nothing if the run has no log.
std::optional<File> hold_idle_run(const Path& run);

}  // namespace tenon::evidence
