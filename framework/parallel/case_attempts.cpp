// The part of CaseRun that takes a case through its attempts, here or on Slurm.

#include <cmath>

#include "tenon/evidence/live_files.hpp"
#include "tenon/parallel/attempt_job.hpp"
#include "tenon/parallel/case_run.hpp"
#include "tenon/sdk/directory.hpp"
#include "tenon/sdk/record.hpp"
#include "tenon/store/reference.hpp"

namespace tenon::parallel {
namespace {

using evidence::Status;
namespace node_file = evidence::node_file;

constexpr std::chrono::hours longest_retry_delay(24);

}  // namespace

AttemptWanted CaseRun::want_attempt(workflow::Duration delay) const {
    const Resources& wanted = step_.policy.resources;
    return {context_.cluster.takes(step_.policy) ? slurm::held_while_away(wanted) : wanted, delay};
}

CaseRun::Next CaseRun::attempt(const Grant& grant) {
    if (context_.cluster.takes(step_.policy)) {
        return send_away();
    }
    begin_attempt(false);
    return conclude_attempt(perform_here(grant));
}

void CaseRun::begin_attempt(bool keeps_sources) {
    attempt_started_ = evidence::now();
    finished_.reset();

    if (!attempts_.attempts.empty()) {
        remove_tree(writer_.directory() / node_file::work);
    } else if (keeps_sources) {
        started_ = attempt_started_;
        is_placed_ = true;
        is_request_recorded_ = false;
        writer_.discard_all_but_sources();
    } else {
        started_ = attempt_started_;
        place_sources();
    }

    context_.run.log().append({.event = evidence::EventKind::attempt_started,
                               .node_id = id(),
                               .attempt = attempt_number()});
}

runtime::AttemptReport CaseRun::perform_here(const Grant& grant) {
    runtime::AttemptJob job = job_for_step(context_, *name_.node, step_, keyed_);
    job.attempt = attempt_number();
    job.case_directory = writer_.directory();
    job.gpus = grant.gpus;

    try {
        job.inputs = inputs_->for_job(writer_.directory());
    } catch (const Error& error) {
        return {.faults = error.faults()};
    }

    // The step does not need these records, so it need not wait for them.
    return context_.workers.attempt(job, [this] { record_request(); });
}

CaseRun::Next CaseRun::send_away() {
    const slurm::Cluster::Errand errand{vertex_,      id(),           keyed_.key,
                                        step_.policy, *trace_.policy, needs_own_task_};

    // A job that is adopted may be reading the sources that were placed for it.
    const bool may_adopt = context_.run.is_resumed() && attempts_.attempts.empty() &&
                           is_present(writer_.directory() / node_file::inputs);
    std::optional<slurm::Posted> posted = may_adopt ? context_.cluster.adopt(errand) : std::nullopt;
    begin_attempt(posted.has_value());

    if (!posted) {
        runtime::AttemptJob job = job_for_step(context_, *name_.node, step_, keyed_);
        try {
            job.inputs = inputs_->for_job(writer_.directory());
        } catch (const Error& error) {
            return conclude_attempt({.faults = error.faults()});
        }
        posted = context_.cluster.post(errand, std::move(job));
    }

    evidence::point_to_distant_logs(context_.run.directory(),
                                    writer_.directory() / evidence::attempt_path(attempt_number()),
                                    context_.cluster.logs_of(*posted));
    where_ = {.options = posted->shape.options};
    return AttemptAway{std::move(*posted)};
}

CaseRun::Next CaseRun::collect(const slurm::Ending& ending, slurm::Time ended) {
    slurm::Receipt receipt =
        context_.cluster.receive(ending, ended, writer_.directory(), attempt_number());

    where_->job = std::move(receipt.where.job);
    where_->node = std::move(receipt.where.node);
    needs_own_task_ = needs_own_task_ || receipt.needs_own_task;

    // The wait in the queue is no part of the attempt.
    if (receipt.times) {
        std::tie(attempt_started_, finished_) = *receipt.times;
        started_ = attempts_.attempts.empty() ? attempt_started_ : started_;
    }

    const bool has_reference = is_present(writer_.directory() / std::string(store::reference_name));
    if (receipt.report.reference_written && !has_reference) {
        writer_.write_reference(*context_.routes.at(name_.node->route).reference);
    }
    return conclude_attempt(std::move(receipt.report), receipt.pardons);
}

CaseRun::Next CaseRun::conclude_attempt(runtime::AttemptReport report, int pardons) {
    record_request();
    review(report);
    record_attempt(report);

    if (const std::optional<AttemptWanted> retry = retry_after(report, pardons)) {
        return *retry;
    }

    if (report.status == Status::succeeded) {
        return accept(std::move(report));
    }

    trace_.checks = std::move(report.checks);
    trace_.faults = std::move(report.faults);
    if (!report.recorded_directory.empty()) {
        trace_.recorded_directory = std::move(report.recorded_directory);
    }
    return end(report.status);
}

/// Adds what a worker cannot know.
void CaseRun::review(runtime::AttemptReport& report) {
    if (report.status == Status::succeeded) {
        report.faults = inputs_->changes_in_place();
    }
    if (report.status == Status::succeeded && !report.faults.empty()) {
        report.status = Status::failed;
    }

    // Later cases may read what it wrote, also where that was not seen, as through a daemon.
    context_.read_sets.forget_answers();
    if (report.may_have_written_outside) {
        context_.keyer.forget_lookups();
    }

    for (Fault& fault : report.faults) {
        fault = context_.book.placed(vertex_, std::move(fault));
    }
}

void CaseRun::record_attempt(const runtime::AttemptReport& report) {
    const int number = attempt_number();
    const evidence::Time finished = finished_.value_or(evidence::now());

    trace_.logs = writer_.record_attempt_logs(number, report.logs);
    attempts_.attempts.push_back({.attempt = number,
                                  .status = report.status,
                                  .started = evidence::timestamp(attempt_started_),
                                  .seconds = evidence::seconds_between(attempt_started_, finished),
                                  .exit_code = report.exit_code,
                                  .faults = report.faults,
                                  .slurm = std::exchange(where_, {})});

    // A worker that died cannot say whether it wrote the reference, or all of it.
    if (!report.logs) {
        trace_.schema_snapshot.reset();
    } else if (report.reference_written) {
        trace_.schema_snapshot = context_.routes.at(name_.node->route).reference_digest;
    }

    // A worker that met an I/O error may have left files that the seal would not list.
    if (report.status != Status::succeeded) {
        remove_tree(writer_.directory() / node_file::outputs);
        if (!trace_.schema_snapshot) {
            remove_tree(writer_.directory() / std::string(store::reference_name));
        }
    }

    ended_.unobserved = report.observer_refused.value_or("");
    context_.run.log().append({.event = evidence::EventKind::attempt_finished,
                               .node_id = id(),
                               .attempt = number,
                               .status = std::string(name_of(report.status))});
}

std::optional<AttemptWanted> CaseRun::retry_after(const runtime::AttemptReport& report,
                                                  int pardons) {
    if (report.status != Status::failed && report.status != Status::timed_out) {
        return std::nullopt;
    }

    const auto ended_alike = [&](const evidence::AttemptRecord& earlier) {
        return !earlier.faults.empty() && earlier.faults.front().code == report.faults.front().code;
    };
    if (pardons > 0 && std::ranges::count_if(attempts_.attempts, ended_alike) <= pardons) {
        return want_attempt();
    }

    const workflow::Retries& retries = step_.policy.retries;
    if (retries_made_ >= retries.count) {
        return std::nullopt;
    }

    using Milliseconds = std::chrono::duration<double, std::milli>;
    const Milliseconds delay = std::min<Milliseconds>(
        longest_retry_delay, retries.delay * std::pow(retries.backoff, retries_made_++));
    return want_attempt(std::chrono::duration_cast<workflow::Duration>(delay));
}

}  // namespace tenon::parallel
