#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "tenon/runtime/messages.hpp"

namespace tenon::runtime::slurm {

/// One attempt, for whichever task takes it.
struct Order {
    std::string node_id;
    Digest key;
    std::string tray;
    AttemptJob job;
};

BOOST_DESCRIBE_STRUCT(Order, (), (node_id, key, tray, job))

/// What the tasks of one job array are to do.
struct Submission {
    std::string tray;
    std::int64_t window_ms = 0;  ///< A task takes a further order only while it is younger.
    std::string variables;       ///< One half of those that steps are passed.
};

BOOST_DESCRIBE_STRUCT(Submission, (), (tray, window_ms, variables))

/// One start of one task of a job array.
struct TaskId {
    std::string job;
    std::string index;
    int restarts = 0;

    std::string text() const { return job + '_' + index; }

    auto operator<=>(const TaskId&) const = default;
};

/// A task has taken an order.
struct Claim {
    std::string ticket;
    TaskId task;
    int earlier_cases = 0;  ///< How many it had taken before.
    std::string node;
};

/// The completion record of an attempt. It is written last.
struct Report {
    std::string task;
    std::string node;
    std::int64_t started_us = 0;
    std::int64_t finished_us = 0;
    AttemptReport attempt;
};

BOOST_DESCRIBE_STRUCT(Report, (), (task, node, started_us, finished_us, attempt))

/// What the tasks have done so far.
struct SpoolView {
    std::vector<Claim> claims;
    std::vector<std::string> reported;  ///< Tickets, sorted.
    std::vector<TaskId> departed;       ///< Those that will take no further order.
};

/// The folder through which a coordinator and its Slurm tasks talk. It owns every name in it, and
/// needs no lock. Safe to use from many threads, processes and machines.
///
/// The coordinator posts an order under a ticket, in the tray of the tasks that suit it. One task
/// claims it, by a rename that only one can win, performs it in the order's own folder, and
/// reports. A ticket is never used twice, so a task that was given up for lost can spoil nothing.
class Spool {
public:
    explicit Spool(Path directory) : directory_(std::move(directory)) {}

    const Path& directory() const { return directory_; }

    /// It stands for the case's directory while the attempt runs.
    Path folder_of(const std::string& ticket) const;

    /// What the tasks themselves write to standard error.
    Path error_log() const { return directory_ / "errors.log"; }

    // For the coordinator.

    void create() const;
    void post(const std::string& ticket, const Order& order) const;
    void add_submission(const std::string& name, const Submission& submission) const;
    SpoolView view() const;

    /// Those that are open, claimed or reported, by ticket.
    std::vector<std::pair<std::string, Order>> standing_orders() const;

    /// Takes an order out of its tray. False if a task has it already.
    bool take_back(const std::string& ticket, const std::string& tray) const;

    /// No later coordinator adopts it, and a task that is performing it gives up.
    void withdraw(const std::string& ticket) const;

    /// Removes what is left of an order, as far as it can.
    void forget(const std::string& ticket) const;

    /// No task finds a further order.
    void close_trays() const;

    /// Removes the spool, as far as it can.
    void remove() const;

    /// For a coordinator on another machine, which no signal reaches. False if the spool has gone.
    bool request_cancel() const;
    bool take_cancel_request() const;

    // For tasks. A file that has yet to arrive gives nothing.

    std::optional<Submission> submission(const std::string& name) const;
    std::vector<std::string> open_tickets(const std::string& tray) const;

    /// The claim's file. Nothing if another task was first.
    std::optional<Path> claim(const std::string& tray, const Claim& claim) const;

    std::optional<Order> order(const std::string& ticket) const;
    bool is_wanted(const std::string& ticket) const;
    bool is_open(const std::string& tray) const;
    void report(const std::string& ticket, const Report& report, const Path& claim) const;
    std::optional<Report> report_of(const std::string& ticket) const;
    void depart(const TaskId& task) const;

private:
    Path tray_folder(const std::string& tray) const;
    Path order_file(const std::string& ticket) const;

    Path directory_;
};

/// How long to wait for a file to cross the shared file system, and for a Slurm command to answer.
std::chrono::milliseconds patience();

}  // namespace tenon::runtime::slurm
