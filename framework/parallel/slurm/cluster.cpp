#include "tenon/parallel/slurm/cluster.hpp"

#include <fmt/format.h>

#include "tenon/cache/programs.hpp"
#include "tenon/evidence/layout.hpp"
#include "tenon/evidence/live_files.hpp"
#include "tenon/parallel/slurm/job_ending.hpp"
#include "tenon/sdk/publish.hpp"
#include "tenon/sdk/record.hpp"

namespace tenon::parallel::slurm {
namespace {

/// --resource cannot spell it.
constexpr const char* order_places = "=slurm orders";

std::size_t most_tasks_of(const Cluster::Setting& setting) {
    return setting.most_tasks ? static_cast<std::size_t>(*setting.most_tasks) : QueueLimits().tasks;
}

/// Covers the variables' values too: after a resume, a task with yesterday's must not take an order
/// that was keyed with today's.
std::string tray_name(const Shape& shape, const evidence::PolicyRecord& record) {
    Hasher hasher;
    hasher.add_field(message_text(shape.options));
    hasher.add_field(message_text(shape.variables));
    hasher.add_field(fmt::to_string(shape.window.count()));
    hasher.add_field(message_text(record.inherit_env));
    hasher.add_field(message_text(record.pass_env));
    hasher.add_field(cache::step_search_path());
    hasher.add_field(cache::environment_value("LD_LIBRARY_PATH").value_or(""));
    return hasher.finish().hex().substr(0, 12);
}

}  // namespace

Resources held_while_away(const Resources& wanted) {
    Resources held{.cpus = 0, .named = wanted.named};
    held.named[order_places] = 1;
    return held;
}

Capacity Cluster::with_places(Capacity capacity) const {
    capacity.amounts[order_places] = std::max<std::size_t>(2000, 2 * most_tasks_of(setting_));
    return capacity;
}

void Cluster::open() {
    std::call_once(opened_, [this] {
        const std::string run_id = evidence::run_id_of(setting_.run);
        spool_.emplace(evidence::slurm_spool_of(setting_.run));
        spool_->create();
        spool_->take_cancel_request();

        for (auto& [ticket, order] : spool_->standing_orders()) {
            const std::string node_id = order.node_id;
            inherited_.emplace(node_id, std::pair(ticket, std::move(order)));
        }

        partition_limits_ = Commands(run_id, workers_.stop_signals()).partition_limits();
        follower_.emplace(
            Follower::Setting{run_id, setting_.worker_program, most_tasks_of(setting_)}, *spool_,
            workers_, events_);
        is_open_ = true;
    });
}

Posted Cluster::posting_for(const Errand& errand) const {
    Shape shape = shape_of(errand.policy, partition_limits_);
    if (errand.needs_own_task) {
        shape.window = {};
    }

    std::string tray = tray_name(shape, errand.record);
    return {.ticket = fmt::format("{:08}-{}", errand.vertex, random_digits(10)),
            .tray = std::move(tray),
            .shape = std::move(shape)};
}

std::optional<Posted> Cluster::adopt(const Errand& errand) {
    open();
    std::optional<Posted> adopted;

    const std::lock_guard guard(mutex_);
    while (const auto left = inherited_.extract(errand.node_id)) {
        const auto& [ticket, order] = left.mapped();
        Posted posted = posting_for(errand);

        // One that waits for other tasks than today's is better posted again.
        const bool fits = !adopted && order.key == errand.key;
        const bool was_taken_back =
            (!fits || order.tray != posted.tray) && spool_->take_back(ticket, order.tray);
        if (fits && !was_taken_back) {
            posted.ticket = ticket;
            adopted = std::move(posted);
        } else {
            spool_->withdraw(ticket);
        }
    }
    return adopted;
}

Posted Cluster::post(const Errand& errand, runtime::AttemptJob job) {
    open();
    Posted posted = posting_for(errand);

    job.attempt = 1;
    job.case_directory = spool_->folder_of(posted.ticket);
    job.work_root = setting_.work_dir ? *setting_.work_dir / ("tenon-" + posted.ticket)
                                      : job.case_directory / "step";

    // The coordinator that reads the report may not be this one.
    job.known_reads.clear();

    try {
        spool_->post(posted.ticket, {errand.node_id, errand.key, posted.tray, std::move(job)});
    } catch (const Error&) {
        // A run that has just been stopped has no trays, and the order ends as cancelled.
        if (!workers_.is_stopped()) {
            throw;
        }
    }
    return posted;
}

Path Cluster::logs_of(const Posted& posted) const {
    return spool_->folder_of(posted.ticket) / evidence::attempt_path(1);
}

Receipt Cluster::receive(const Ending& ending, Time ended, const Path& case_directory,
                         int attempt) const {
    const Pause pause = [this](Time until) {
        workers_.await_stop(until);
        return !workers_.is_stopped();
    };
    return slurm::receive(*spool_, ending, case_directory, attempt,
                          ended + runtime::slurm::patience(), pause);
}

std::vector<Fault> Cluster::finish() {
    if (!follower_ &&
        !(setting_.is_resumed && is_present(evidence::slurm_spool_of(setting_.run)))) {
        return {};
    }

    std::vector<Fault> faults = follower_ ? follower_->finish() : std::vector<Fault>();
    const runtime::slurm::Spool spool(evidence::slurm_spool_of(setting_.run));
    spool.close_trays();

    try {
        if (!follower_ || !follower_->has_ended_jobs()) {
            end_jobs(evidence::run_id_of(setting_.run), Urgency::after_a_moment);
        }
    } catch (const Error& error) {
        // They find nothing to do, so the run is none the worse.
        events_.notice(error.fault().message + "; " + error.fault().hint);
    }

    spool.remove();
    return faults;
}

}  // namespace tenon::parallel::slurm
