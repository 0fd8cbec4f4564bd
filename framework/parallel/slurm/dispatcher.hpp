#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "tenon/parallel/slurm/loss.hpp"
#include "tenon/parallel/slurm/throttle.hpp"

namespace tenon::parallel::slurm {

/// An order is over. Without a loss, its report is in the spool.
struct Ending {
    std::string ticket;
    std::optional<Claim> claim;
    std::optional<Loss> loss;
};

/// Tasks to submit for the orders of a tray.
struct Demand {
    std::string tray;
    std::size_t tasks = 0;
};

/// Decides what to submit, what to cancel and which attempts are over. It touches no disk, process
/// or clock: it is shown the queue, then the spool, and is then asked.
///
/// It wants a task for every open order, so that long cases run side by side. Short ones are packed
/// by the tasks that start first, which go on to further orders; the others are then cancelled.
class Dispatcher {
public:
    Dispatcher(QueueLimits limits, std::chrono::milliseconds patience, Time now);

    void add(const std::string& ticket, const std::string& tray);

    /// Whether it is time to list the queue. It asks less often as the run gets older.
    bool wants_queue(Time now) const;

    /// `asked` is a time before the listing was made. Without a listing nothing is concluded.
    void see_queue(std::optional<std::vector<QueuedTask>> tasks, Time asked);

    /// `now` is a time after the view was taken.
    void see_spool(const runtime::slurm::SpoolView& view, Time now);

    /// Each order ends once.
    std::vector<Ending> take_endings() { return std::exchange(endings_, {}); }

    /// Ends every order that has no report.
    void abandon_all();

    /// Answer it with `note_submission`. The name of a submission is its tray's, a dash and more.
    std::optional<Demand> next_demand(Time now);

    void note_submission(const Demand& demand, const std::string& name, const SubmitReply& reply,
                         Time now);

    /// The jobs whose pending tasks have nothing left to take, and are to be cancelled.
    std::vector<std::string> take_surplus(Time now);

private:
    struct Posting {
        std::string tray;
        std::optional<Claim> claim;
        Time claim_seen;

        /// Its task has left, and this is what that means unless a report comes in time.
        std::optional<Loss> loss;
        Time given_up_at;
    };

    struct Tray {
        std::size_t open = 0;
        std::uint64_t taken = 0;  ///< Orders that tasks have ever taken.
        std::optional<Time> short_since;
        Time last_open;
        Time next_submission;

        /// Submissions in a row that have ended with no order taken.
        int futile = 0;
        Time futile_since;
    };

    /// A submission of this coordinator that may still give a task.
    struct Pledge {
        Demand demand;
        SubmitReply reply;
        Time made;
        std::uint64_t taken_before = 0;
        bool was_listed = false;
    };

    void note_taken(const Posting& posting);
    void judge_claims(Time now);
    void judge_pledges(Time now);
    bool is_spent(const std::string& name, const Pledge& pledge) const;
    void note_futile(const std::string& name, const Pledge& pledge, Time now);
    void fail_open_orders(const std::string& tray, const Fault& fault);

    const QueuedTask* find_task(const TaskId& id) const;
    bool can_take_order(const QueuedTask& task) const;
    std::size_t supply_of(const std::string& tray) const;
    std::size_t queued() const;

    Throttle throttle_;
    std::chrono::milliseconds patience_;
    Time started_;

    std::map<std::string, Posting> postings_;  ///< By ticket.
    std::map<std::string, Tray> trays_;
    std::map<std::string, Pledge> pledges_;  ///< By name.
    std::vector<Ending> endings_;

    std::vector<QueuedTask> queue_;  ///< Sorted.
    std::optional<Time> queue_listed_;
    Time next_listing_;

    std::set<TaskId> busy_;
    std::set<TaskId> departed_;
};

}  // namespace tenon::parallel::slurm
