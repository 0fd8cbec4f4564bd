#include "tenon/parallel/coordinator.hpp"

#include <condition_variable>
#include <thread>
#include <unordered_map>

namespace tenon::parallel {
namespace {

using Clock = std::chrono::steady_clock;

/// The loop between the scheduler and the cases. Each lane is a thread that takes a task, does it
/// without the lock, and reports it.
class Coordinator {
public:
    Coordinator(const RunContext& context, bool fail_fast, const Listener& listener)
        : context_(context),
          fail_fast_(fail_fast),
          listener_(listener),
          scheduler_(context.cluster.with_places(context.capacity)) {
        context.cluster.report_to(
            {.ended = [this](VertexId vertex,
                             slurm::Ending ending) { take_back(vertex, std::move(ending)); },
             .notice =
                 [this](const std::string& message) {
                     const Lock lock(mutex_);
                     tell(message);
                 }});
    }

    Tally run() {
        tally_.add_cases(context_.book.extend(scheduler_));
        if (listener_.run_started) {
            listener_.run_started(context_.run.directory(), progress());
        }

        serve();

        // Lanes start lanes, but none does once the first has found the run to be over.
        for (std::thread& lane : lanes_) {
            lane.join();
        }
        tally_.add_run_faults(context_.cluster.finish());

        if (failure_) {
            std::rethrow_exception(failure_);
        }
        return std::move(tally_);
    }

private:
    using Lock = std::unique_lock<std::mutex>;

    /// An attempt that is with Slurm, or has come back and awaits a lane.
    struct Absence {
        Grant grant;
        slurm::Ending ending;
        Clock::time_point ended;
    };

    void serve() {
        Lock lock(mutex_);
        try {
            while (const std::optional<Task> task = await_task(lock)) {
                perform(*task, lock);
            }
        } catch (...) {
            if (!lock.owns_lock()) {
                lock.lock();
            }
            failure_ = failure_ ? failure_ : std::current_exception();
            context_.workers.stop();
        }
        changed_.notify_all();
    }

    std::optional<Task> await_task(Lock& lock) {
        while (!failure_ && !scheduler_.is_done()) {
            if (context_.workers.is_stopped()) {
                scheduler_.stop();
            }

            if (std::optional<Task> task = scheduler_.next(Clock::now())) {
                call_another_lane();
                return task;
            }
            idle(lock);
        }
        return std::nullopt;
    }

    /// Lanes are started as they are needed, so a chain has one.
    void call_another_lane() {
        if (!scheduler_.may_have_task() && !scheduler_.next_retry()) {
            return;
        }

        // Slurm's cases must go and come while steps here hold every CPU.
        const int most_lanes = context_.capacity.cpus + (context_.cluster.is_in_use() ? 1 : 0);
        if (idle_lanes_ > 0) {
            changed_.notify_one();
        } else if (std::ssize(lanes_) + 1 < most_lanes) {
            lanes_.emplace_back([this] { serve(); });
        }
    }

    void idle(Lock& lock) {
        const std::optional<Clock::time_point> retry = scheduler_.next_retry();

        // With no task under way, no other lane would notice that the run has been stopped.
        if (retry && busy_lanes_ == 0 && away_.empty() && !is_awaiting_retry_) {
            is_awaiting_retry_ = true;
            lock.unlock();
            context_.workers.await_stop(*retry);
            lock.lock();
            is_awaiting_retry_ = false;
            return;
        }

        ++idle_lanes_;
        if (retry && !is_awaiting_retry_) {
            changed_.wait_until(lock, *retry);
        } else {
            changed_.wait(lock);
        }
        --idle_lanes_;
    }

    void perform(const Task& task, Lock& lock) {
        const bool follows_failure = scheduler_.follows_failure(task.vertex);
        std::unique_ptr<CaseRun> run = take_waiting(task);
        const auto returned = away_.extract(task.vertex);

        ++busy_lanes_;
        lock.unlock();
        if (!run) {
            run = std::make_unique<CaseRun>(context_, task.vertex);
        }
        CaseRun::Next next = returned
                                 ? run->collect(returned.mapped().ending, returned.mapped().ended)
                                 : advance(*run, task, follows_failure);
        lock.lock();
        --busy_lanes_;

        if (auto* away = std::get_if<AttemptAway>(&next)) {
            waiting_[task.vertex] = std::move(run);
            away_[task.vertex] = {.grant = task.grant};
            context_.cluster.follow(task.vertex, std::move(away->posted));
            return;
        }

        if (task.kind == Task::Kind::attempt || task.kind == Task::Kind::collect) {
            scheduler_.release(task.grant);
            --running_;
        }

        if (const auto* wanted = std::get_if<AttemptWanted>(&next)) {
            const bool is_delayed = wanted->delay.count() > 0;
            scheduler_.want_attempt(
                task.vertex, wanted->resources,
                is_delayed ? std::optional(Clock::now() + wanted->delay) : std::nullopt);
            waiting_[task.vertex] = std::move(run);
        } else {
            conclude(task.vertex, std::get<EndedCase>(std::move(next)), follows_failure);
        }
    }

    /// From the thread that follows Slurm.
    void take_back(VertexId vertex, slurm::Ending ending) {
        const Lock lock(mutex_);
        if (failure_) {
            return;
        }

        Absence& absence = away_.at(vertex);
        absence.ending = std::move(ending);
        absence.ended = Clock::now();
        scheduler_.want_collection(vertex, std::move(absence.grant));
        call_another_lane();
    }

    /// Null for a case that has yet to be prepared.
    std::unique_ptr<CaseRun> take_waiting(const Task& task) {
        if (task.kind == Task::Kind::prepare) {
            return nullptr;
        }

        std::unique_ptr<CaseRun> run = std::move(waiting_.extract(task.vertex).mapped());
        if (task.kind == Task::Kind::attempt) {
            ++running_;
            if (listener_.attempt_started) {
                listener_.attempt_started(run->id(), progress());
            }
        }
        return run;
    }

    CaseRun::Next advance(CaseRun& run, const Task& task, bool follows_failure) const {
        if (context_.workers.is_stopped()) {
            return run.abandon(follows_failure);
        }
        return task.kind == Task::Kind::prepare ? run.prepare() : run.attempt(task.grant);
    }

    void conclude(VertexId vertex, EndedCase ended, bool follows_failure) {
        using evidence::Status;
        const Status status = ended.summary.status;

        tally_.add(vertex, ended);
        notice_unobserved(ended.unobserved);
        if (listener_.case_ended && ended.summary.counted) {
            listener_.case_ended({ended.summary.node_id, ended.adopted ? Status::cached : status,
                                  ended.summary.seconds, ended.faults},
                                 progress());
        }

        tally_.add_run_faults(
            context_.book.finish(vertex, std::move(ended.outcome), std::move(ended.summary)));
        tally_.add_cases(context_.book.extend(scheduler_));

        const bool spreads_failure = status == Status::failed || status == Status::timed_out ||
                                     (status == Status::skipped && follows_failure);
        scheduler_.finish(vertex, spreads_failure);

        if (fail_fast_ && tally_.has_failed()) {
            context_.workers.stop();
        }
    }

    void notice_unobserved(const std::string& refusal) {
        if (refusal.empty() || std::exchange(has_noticed_unobserved_, true)) {
            return;
        }

        const std::string message = "the files that steps read cannot be observed here (" +
                                    refusal + "), so only what is declared decides what reruns";
        context_.facts.note({evidence::FactKind::observation, "", "refused"});
        context_.run.log().append({.event = evidence::EventKind::notice, .message = message});
        tell(message);
    }

    void tell(const std::string& message) const {
        if (listener_.notice) {
            listener_.notice(message);
        }
    }

    Progress progress() const { return {tally_.counts(), tally_.total(), running_}; }

    const RunContext& context_;
    const bool fail_fast_;
    const Listener& listener_;

    std::mutex mutex_;
    std::condition_variable changed_;
    Scheduler scheduler_;
    Tally tally_;
    std::unordered_map<VertexId, std::unique_ptr<CaseRun>> waiting_;
    std::unordered_map<VertexId, Absence> away_;

    std::vector<std::thread> lanes_;
    int idle_lanes_ = 0;
    int busy_lanes_ = 0;
    std::size_t running_ = 0;
    bool is_awaiting_retry_ = false;
    bool has_noticed_unobserved_ = false;
    std::exception_ptr failure_;
};

}  // namespace

Tally run_cases(const RunContext& context, bool fail_fast, const Listener& listener) {
    return Coordinator(context, fail_fast, listener).run();
}

}  // namespace tenon::parallel
