#pragma once

#include <map>
#include <mutex>
#include <optional>

#include "tenon/parallel/resources.hpp"
#include "tenon/parallel/slurm/follower.hpp"
#include "tenon/parallel/slurm/receipt.hpp"

namespace tenon::parallel::slurm {

/// What a case that runs on Slurm holds of the run's capacity: its named resources, and a place
/// among the orders.
Resources held_while_away(const Resources& wanted);

/// Slurm, as one run uses it. Until a case is sent it has done nothing. Safe to use from many
/// threads, but for `report_to` and `finish`.
class Cluster {
public:
    struct Setting {
        std::optional<workflow::Executor> chosen;
        bool is_expected = false;  ///< Some case is known to run there.
        std::optional<int> most_tasks;
        std::optional<Path> work_dir;
        Path worker_program;
        Path run;
        bool is_resumed = false;
    };

    /// One attempt to send.
    struct Errand {
        workflow::VertexId vertex = 0;
        const std::string& node_id;
        const Digest& key;
        const workflow::Policy& policy;
        const evidence::PolicyRecord& record;
        bool needs_own_task = false;
    };

    Cluster(Setting setting, WorkerPool& workers)
        : setting_(std::move(setting)), workers_(workers) {}

    bool takes(const workflow::Policy& policy) const {
        return runs_on_slurm(setting_.chosen, policy);
    }

    bool is_in_use() const { return setting_.is_expected || is_open_; }

    /// Adds the places for orders, which bound the memory and the files that waiting cases take.
    Capacity with_places(Capacity capacity) const;

    /// Before any case is sent.
    void report_to(FollowerEvents events) { events_ = std::move(events); }

    /// Takes over the order that an earlier coordinator of this run left for the case, if it is for
    /// the same key. It may be waiting, running or done.
    std::optional<Posted> adopt(const Errand& errand);

    /// Puts an order in the spool. It sets where the job works and writes.
    Posted post(const Errand& errand, runtime::AttemptJob job);

    /// Where the logs of an order are being written.
    Path logs_of(const Posted& posted) const;

    /// From now on tasks are submitted for it, and `ended` will be called.
    void follow(workflow::VertexId vertex, Posted posted) {
        follower_->follow(vertex, std::move(posted));
    }

    /// Brings an attempt that ended at that time into its case's directory.
    Receipt receive(const Ending& ending, Time ended, const Path& case_directory,
                    int attempt) const;

    /// Leaves no job of the run in the queue, and removes the spool. Returns the run's faults.
    std::vector<Fault> finish();

private:
    void open();
    Posted posting_for(const Errand& errand) const;

    const Setting setting_;
    WorkerPool& workers_;
    FollowerEvents events_;

    std::once_flag opened_;
    std::atomic<bool> is_open_ = false;
    std::optional<runtime::slurm::Spool> spool_;
    PartitionLimits partition_limits_;

    /// By case.
    std::mutex mutex_;
    std::multimap<std::string, std::pair<std::string, runtime::slurm::Order>> inherited_;

    std::optional<Follower> follower_;
};

}  // namespace tenon::parallel::slurm
