#pragma once

#include <functional>
#include <mutex>
#include <thread>

#include "tenon/parallel/slurm/commands.hpp"
#include "tenon/parallel/slurm/dispatcher.hpp"
#include "tenon/parallel/worker_pool.hpp"

namespace tenon::parallel::slurm {

/// An order that is in the spool.
struct Posted {
    std::string ticket;
    std::string tray;
    Shape shape;
};

/// Is called from the follower's thread.
struct FollowerEvents {
    std::function<void(workflow::VertexId, Ending)> ended;
    std::function<void(const std::string& message)> notice;
};

/// The one thread that follows all of a run's orders: it shows the dispatcher the queue and the
/// spool, and does what that decides. Once the workers are stopped it cancels the run's jobs, and
/// every order ends.
class Follower {
public:
    struct Setting {
        std::string run_id;
        Path worker_program;
        std::size_t most_tasks = 0;
    };

    /// The spool and the workers must outlive it.
    Follower(Setting setting, const runtime::slurm::Spool& spool, WorkerPool& workers,
             FollowerEvents events);
    Follower(const Follower&) = delete;
    Follower& operator=(const Follower&) = delete;
    ~Follower();

    /// From any thread. `ended` is called once for it.
    void follow(workflow::VertexId vertex, Posted posted);

    /// Ends the thread, and returns what went wrong for the run as a whole.
    std::vector<Fault> finish();

    /// After `finish`: whether it has cancelled the run's jobs.
    bool has_ended_jobs() const { return has_ended_jobs_; }

private:
    struct Followed {
        workflow::VertexId vertex = 0;
        std::string tray;
    };

    void serve();
    QueueLimits queue_limits() const;
    bool take_inbox();
    void take_turn();
    void wind_down();
    void list_queue();
    void submit(const Demand& demand);
    std::vector<std::string> job_environment(const std::string& submission, std::string pad) const;
    void deliver_endings();
    void await_turn();
    void wake() const;
    void notice_once(const std::string& topic, const std::string& message);

    const Setting setting_;
    const runtime::slurm::Spool& spool_;
    WorkerPool& workers_;
    const FollowerEvents events_;
    const Commands commands_;
    const Descriptor wakening_;

    std::mutex mutex_;
    std::vector<std::pair<workflow::VertexId, Posted>> inbox_;
    bool is_finished_ = false;

    // The thread's own.
    std::optional<Dispatcher> dispatcher_;
    std::map<std::string, Followed> followed_;  ///< By ticket.
    std::map<std::string, Shape> shapes_;       ///< By tray.
    std::set<std::string> noticed_;
    Time last_activity_;
    std::optional<Time> failing_since_;
    bool has_ended_jobs_ = false;
    std::vector<Fault> faults_;

    std::thread thread_;
};

}  // namespace tenon::parallel::slurm
