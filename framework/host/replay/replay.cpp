#include "tenon/host/replay.hpp"

#include <algorithm>
#include <unordered_map>

#include "tenon/evidence/clock.hpp"
#include "tenon/evidence/layout.hpp"
#include "tenon/host/replay/recorded_steps.hpp"
#include "tenon/host/replay/replay_folder.hpp"
#include "tenon/host/replay/resource_gate.hpp"
#include "tenon/host/replay/selection.hpp"
#include "tenon/host/utf8_path.hpp"
#include "tenon/sdk/directory.hpp"
#include "tenon/sdk/parallel.hpp"

namespace tenon::host {
namespace {

/// Licences and the like are as the run was told. Memory and GPUs are this machine's.
parallel::Capacity capacity_for_replay(const Allowance& allowance, const evidence::RunPolicy& run) {
    std::map<std::string, std::uint64_t> granted = allowance.resources;
    for (const auto& [name, amount] : run.resources) {
        if (name != "memory" && name != "gpus") {
            granted.emplace(name, amount);
        }
    }
    return parallel::Capacity::of_this_machine(allowance.jobs.value_or(allowed_cpus()), granted);
}

/// `require` is the document's and not the step's, so a step that gives results again keeps the
/// status that its case had.
CaseRecords records_of_replay(const evidence::Trace& recorded, runtime::AttemptReport report) {
    CaseRecords replayed{.trace = {.status = report.status,
                                   .faults = std::move(report.faults),
                                   .values = std::move(report.values),
                                   .recorded_directory = std::move(report.recorded_directory)},
                         .outputs = std::move(report.outputs)};
    if (report.status == evidence::Status::succeeded) {
        replayed.trace.outputs.emplace();
        replayed.trace.status = recorded.outputs ? recorded.status : report.status;
    }
    return replayed;
}

ReplayVerdict verdict_on(const CaseChanges& changes) {
    if (changes.status) {
        return ReplayVerdict::status_differs;
    }
    if (!changes.values.empty()) {
        return ReplayVerdict::values_differ;
    }
    return changes.outputs.empty() ? ReplayVerdict::same : ReplayVerdict::bytes_differ;
}

class Replay {
public:
    Replay(const Host& host, const ReplayRequest& request, const Controls& controls)
        : request_(request),
          listener_(controls.listener),
          run_(require_intact(request.run)),
          selection_(select_for_replay(run_, request.node)),
          capacity_(capacity_for_replay(request.allowance, run_.manifest.policy)),
          gate_(capacity_),
          workers_(host.worker_program(), controls.cancellation),
          steps_(host, run_, request.sources, workers_),
          outcomes_(selection_.cases.size()),
          progress_{.total = selection_.cases.size()} {}

    ReplayReport perform() {
        if (!request_.dry_run) {
            folder_.emplace(request_.output, request_.allowance.work_dir);
            if (listener_.run_started) {
                listener_.run_started(folder_->directory(), progress_);
            }
        }

        try {
            steps_.find_applications(selection_.cases);
        } catch (const Error&) {
            if (!workers_.is_stopped()) {
                throw;
            }
        }

        for (const std::vector<std::size_t>& wave : selection_.waves) {
            parallel_for(wave.size(), capacity_.cpus, [&](std::size_t turn) {
                replay_case(*selection_.cases[wave[turn]], outcomes_[wave[turn]]);
            });
            steps_.forget_lookups();
        }
        return summarise();
    }

private:
    struct Outcome {
        ReplayedCase replayed;
        std::vector<std::string> drift;
        std::vector<Fault> faults;
    };

    void replay_case(const CaseRecords& records, Outcome& outcome) {
        outcome.replayed.node = records.trace.node;
        outcome.replayed.node_id = records.trace.node_id;

        std::optional<runtime::AttemptJob> job = job_if_possible(records, outcome);
        if (job && request_.dry_run) {
            outcome.replayed.verdict = ReplayVerdict::ready;
        } else if (job) {
            compare(records, execute(records.trace, std::move(*job)), outcome.replayed);
        }
    }

    std::optional<runtime::AttemptJob> job_if_possible(const CaseRecords& records,
                                                       Outcome& outcome) {
        if (workers_.is_stopped()) {
            return std::nullopt;
        }

        try {
            capacity_.require_room_for(records.trace.policy->resources);
            RebuiltStep step = steps_.rebuild(records);
            outcome.drift = std::move(step.drift);
            return std::move(step.job);
        } catch (const Error& error) {
            if (!workers_.is_stopped()) {
                outcome.replayed.verdict = ReplayVerdict::unable;
                outcome.faults = error.faults();
                announce_end({records.trace.node_id, evidence::Status::skipped, 0, {}}, false);
            }
            return std::nullopt;
        }
    }

    runtime::AttemptReport execute(const evidence::Trace& recorded, runtime::AttemptJob job) {
        const ResourceGate::Turn turn(gate_, recorded.policy->resources);
        const evidence::Time started = evidence::now();

        job.run_directory = folder_->directory();
        job.work_root = folder_->work_root();
        job.case_directory = folder_->case_directory(recorded.node_id);
        job.gpus = turn.grant().gpus;
        make_directory(job.case_directory);
        announce_start(recorded.node_id);

        // A step that failed in the run has had its retries there.
        const int attempts_allowed = 1 + (recorded.outputs ? recorded.policy->retries : 0);
        runtime::AttemptReport report = workers_.attempt(job, {});
        while (report.status != evidence::Status::succeeded && job.attempt < attempts_allowed &&
               !workers_.is_stopped()) {
            remove_tree(job.case_directory / evidence::node_file::work);
            ++job.attempt;
            report = workers_.attempt(job, {});
        }

        const double seconds = evidence::seconds_between(started, evidence::now());
        announce_end({recorded.node_id, report.status, seconds, report.faults}, true);
        return report;
    }

    void compare(const CaseRecords& recorded, runtime::AttemptReport report,
                 ReplayedCase& replayed) const {
        const std::string& id = recorded.trace.node_id;
        const Path directory = folder_->case_directory(id);
        if (report.status == evidence::Status::cancelled) {
            remove_tree(directory);
            return;
        }

        const CaseRecords again = records_of_replay(recorded.trace, std::move(report));
        static_cast<CaseChanges&>(replayed) =
            compare_cases({recorded, run_.directory / evidence::node_path(id)}, {again, directory},
                          request_.tolerance);

        replayed.verdict = verdict_on(replayed);
        if (replayed.verdict == ReplayVerdict::same) {
            remove_tree(directory);
        } else {
            replayed.kept = directory;
        }
    }

    void announce_start(const std::string& node_id) {
        const std::lock_guard guard(progress_mutex_);
        ++progress_.running;
        if (listener_.attempt_started) {
            listener_.attempt_started(node_id, progress_);
        }
    }

    void announce_end(const parallel::CaseNews& news, bool was_running) {
        const std::lock_guard guard(progress_mutex_);
        progress_.running -= was_running ? 1 : 0;
        progress_.counts.add(news.status);
        if (listener_.case_ended) {
            listener_.case_ended(news, progress_);
        }
    }

    ReplayReport summarise() {
        ReplayReport report{.run = run_.directory, .left_out = selection_.left_out};
        boost::mp11::mp_for_each<boost::describe::describe_enumerators<ReplayVerdict>>(
            [&](auto verdict) { report.counts[verdict.name] = 0; });

        std::unordered_map<std::string, std::size_t> drift_places;
        for (Outcome& outcome : outcomes_) {
            const ReplayedCase& replayed = report.cases.emplace_back(std::move(outcome.replayed));
            ++report.counts[std::string(name_of(replayed.verdict))];
            report.verdict = std::max(report.verdict, replayed.verdict);
            if (replayed.kept) {
                report.kept = folder_->directory();
            }

            for (Fault& fault : outcome.faults) {
                fault.node = replayed.node_id;
                report.faults.push_back(std::move(fault));
            }
            for (const std::string& message : outcome.drift) {
                const auto [place, is_new] = drift_places.try_emplace(message, report.drift.size());
                if (is_new) {
                    report.drift.push_back({.message = message});
                }
                report.drift[place->second].cases.push_back(replayed.node_id);
            }
        }
        return report;
    }

    const ReplayRequest& request_;
    const Listener& listener_;
    const VerifiedRun run_;
    const ReplaySelection selection_;
    const parallel::Capacity capacity_;
    ResourceGate gate_;

    /// Before the workers, so that it is cleared only when they have ended.
    std::optional<ReplayFolder> folder_;
    parallel::WorkerPool workers_;
    RecordedSteps steps_;
    std::vector<Outcome> outcomes_;

    std::mutex progress_mutex_;
    parallel::Progress progress_;
};

}  // namespace

ReplayReport replay(const Host& host, const ReplayRequest& request, const Controls& controls) {
    require_folder_of_sources(request.sources);
    for (const std::optional<Path>& given : {std::optional(request.run), request.sources,
                                             request.output, request.allowance.work_dir}) {
        if (given) {
            require_utf8_path(resolved_path(*given));
        }
    }
    return Replay(host, request, controls).perform();
}

}  // namespace tenon::host
