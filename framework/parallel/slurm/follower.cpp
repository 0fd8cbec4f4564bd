#include "tenon/parallel/slurm/follower.hpp"

#include <poll.h>
#include <sys/eventfd.h>

#include <fmt/format.h>

#include "tenon/cache/programs.hpp"
#include "tenon/parallel/slurm/job_ending.hpp"
#include "tenon/runtime/slurm/split_variables.hpp"
#include "tenon/runtime/slurm/task.hpp"
#include "tenon/runtime/workshop.hpp"
#include "tenon/sdk/publish.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::parallel::slurm {
namespace {

using namespace std::chrono_literals;

constexpr std::chrono::milliseconds shortest_turn = 25ms;
constexpr std::chrono::milliseconds longest_turn = 2s;

Time steady_now() {
    return std::chrono::steady_clock::now();
}

/// Whether a task that is pending for this reason stays so until somebody acts.
bool is_lasting_reason(std::string_view reason) {
    return reason.starts_with("Partition") || reason.starts_with("JobHeld") ||
           reason.starts_with("Invalid") || reason.starts_with("BadConstraints") ||
           reason.starts_with("DependencyNever") || reason.ends_with("PerJobLimit");
}

/// Empty if it cannot be read.
std::string last_line_of(const Path& log) {
    constexpr std::size_t longest_line = 300;

    try {
        const std::string tail = valid_utf8(read_tail(log, longest_line));
        const std::vector<std::string_view> lines = split_lines(tail);
        return lines.empty() ? "" : std::string(lines.back());
    } catch (const Error&) {
        return "";
    }
}

Descriptor new_event() {
    Descriptor event(::eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK));
    if (!event) {
        throw_system_error("create", "an event");
    }
    return event;
}

}  // namespace

Follower::Follower(Setting setting, const runtime::slurm::Spool& spool, WorkerPool& workers,
                   FollowerEvents events)
    : setting_(std::move(setting)),
      spool_(spool),
      workers_(workers),
      events_(std::move(events)),
      commands_(setting_.run_id, workers.stop_signals()),
      wakening_(new_event()),
      thread_([this] { serve(); }) {}

Follower::~Follower() {
    finish();
}

void Follower::follow(workflow::VertexId vertex, Posted posted) {
    const std::lock_guard guard(mutex_);
    inbox_.emplace_back(vertex, std::move(posted));
    wake();
}

std::vector<Fault> Follower::finish() {
    std::unique_lock guard(mutex_);
    is_finished_ = true;
    wake();
    guard.unlock();

    if (thread_.joinable()) {
        thread_.join();
    }
    return std::exchange(faults_, {});
}

void Follower::wake() const {
    ::eventfd_write(wakening_.get(), 1);
}

void Follower::serve() {
    dispatcher_.emplace(queue_limits(), runtime::slurm::patience(), steady_now());

    while (take_inbox()) {
        if (spool_.take_cancel_request()) {
            workers_.stop();
        }

        if (workers_.is_stopped()) {
            wind_down();
        } else {
            take_turn();
        }
        await_turn();
    }
}

QueueLimits Follower::queue_limits() const {
    const std::string configuration = commands_.configuration();

    QueueLimits limits{.tasks = setting_.most_tasks};
    limits.array = read_setting(configuration, "MaxArraySize").value_or(limits.array);
    limits.array = std::max<std::size_t>(limits.array, 1);

    // That limit is for everybody's jobs, and counts those that have just ended.
    if (const std::optional<std::size_t> all = read_setting(configuration, "MaxJobCount")) {
        limits.tasks = std::clamp<std::size_t>(*all / 2, 1, limits.tasks);
    }
    return limits;
}

bool Follower::take_inbox() {
    eventfd_t ignored = 0;
    ::eventfd_read(wakening_.get(), &ignored);

    const std::lock_guard guard(mutex_);
    for (auto& [vertex, posted] : std::exchange(inbox_, {})) {
        dispatcher_->add(posted.ticket, posted.tray);
        shapes_.try_emplace(posted.tray, std::move(posted.shape));
        followed_[posted.ticket] = {vertex, posted.tray};
        last_activity_ = steady_now();
    }
    return !is_finished_;
}

void Follower::take_turn() {
    try {
        if (dispatcher_->wants_queue(steady_now())) {
            list_queue();
        }
        const runtime::slurm::SpoolView view = spool_.view();
        dispatcher_->see_spool(view, steady_now());
        deliver_endings();

        if (const auto surplus = dispatcher_->take_surplus(steady_now()); !surplus.empty()) {
            commands_.cancel_pending(surplus);
        }
        if (const std::optional<Demand> demand = dispatcher_->next_demand(steady_now())) {
            submit(*demand);
        }
        failing_since_.reset();
    } catch (...) {
        // A file server that stumbles must not cost the jobs that are running.
        failing_since_ = failing_since_.value_or(steady_now());
        notice_once("spool", current_faults().front().message + "; trying again");
        if (steady_now() - *failing_since_ > runtime::slurm::patience()) {
            faults_ = current_faults();
            workers_.stop();
        }
    }
}

void Follower::wind_down() {
    if (!std::exchange(has_ended_jobs_, true)) {
        try {
            spool_.close_trays();

            // What has been finished is kept.
            const runtime::slurm::SpoolView view = spool_.view();
            dispatcher_->see_spool(view, steady_now());
        } catch (const Error& error) {
            events_.notice(error.what());
        }

        try {
            const std::size_t ended = end_jobs(setting_.run_id, Urgency::at_once);
            events_.notice(fmt::format("cancelled {}; Slurm has none of this run left",
                                       counted(ended, "task")));
        } catch (const Error& error) {
            faults_.push_back(error.fault());
        }
    }

    dispatcher_->abandon_all();
    deliver_endings();
}

void Follower::list_queue() {
    const Time asked = steady_now();
    std::optional<std::vector<QueuedTask>> tasks;
    try {
        tasks = commands_.queue();
    } catch (const Error& error) {
        notice_once("squeue", std::string(error.what()) + "; the jobs go on, and Tenon asks again");
    }

    for (const QueuedTask& task : tasks.value_or(std::vector<QueuedTask>())) {
        if (task.is_pending() && is_lasting_reason(task.reason)) {
            notice_once(task.reason, fmt::format("Slurm does not start the job {}: {}", task.id.job,
                                                 task.reason));
        }
    }
    dispatcher_->see_queue(std::move(tasks), asked);
}

void Follower::submit(const Demand& demand) {
    const Shape& shape = shapes_.at(demand.tray);
    const std::string name = demand.tray + '-' + random_digits(6);

    runtime::slurm::SplitVariables halves = runtime::slurm::split_variables(shape.variables);
    spool_.add_submission(name, {.tray = demand.tray,
                                 .window_ms = std::chrono::milliseconds(shape.window).count(),
                                 .variables = std::move(halves.for_spool)});

    const SubmitReply reply =
        commands_.submit({.submission = name,
                          .tasks = demand.tasks,
                          .options = shape.options,
                          .environment = job_environment(name, std::move(halves.for_slurm))});
    dispatcher_->note_submission(demand, name, reply, steady_now());
    last_activity_ = steady_now();

    if (reply.kind == SubmitReply::Kind::full && demand.tasks == 1) {
        notice_once("full", fmt::format("waiting for room in Slurm's queue ({})", reply.text));
    }
}

std::vector<std::string> Follower::job_environment(const std::string& submission,
                                                   std::string pad) const {
    namespace task_variable = runtime::slurm::task_variable;
    std::map<std::string, std::string> variables = {
        {task_variable::program, setting_.worker_program.string()},
        {task_variable::errors, spool_.error_log().string()},
        {task_variable::spool, spool_.directory().string()},
        {task_variable::submission, submission},
        {task_variable::pad, std::move(pad)},
        {"PATH", cache::step_search_path()}};

    for (const char* name :
         {"LD_LIBRARY_PATH", "SLURM_CONF", "TENON_PLUGIN_DEADLINE", "TENON_SLURM_PATIENCE"}) {
        if (std::optional<std::string> value = cache::environment_value(name)) {
            variables[name] = std::move(*value);
        }
    }
    return runtime::environment_list(variables);
}

void Follower::deliver_endings() {
    for (Ending& ending : dispatcher_->take_endings()) {
        const Followed followed = std::move(followed_.extract(ending.ticket).mapped());
        if (ending.loss && !ending.claim) {
            spool_.take_back(ending.ticket, followed.tray);
        }

        Fault* fault = ending.loss && ending.loss->fault ? &*ending.loss->fault : nullptr;
        if (fault != nullptr && fault->code == "SLURM_TASK_FAILED") {
            const std::string said = last_line_of(spool_.error_log());
            fault->message += said.empty() ? "" : ": " + said;
        }

        last_activity_ = steady_now();
        events_.ended(followed.vertex, std::move(ending));
    }
}

/// No event crosses a shared file system, so it is looked at: less often the longer nothing
/// happens.
void Follower::await_turn() {
    const auto quiet =
        std::chrono::duration_cast<std::chrono::milliseconds>(steady_now() - last_activity_);
    const std::chrono::milliseconds pause = std::clamp(quiet / 20, shortest_turn, longest_turn);

    // Orders that come in a burst share a turn.
    std::this_thread::sleep_for(shortest_turn);

    const std::array<int, 2> stops = has_ended_jobs_ ? std::array{-1, -1} : workers_.stop_signals();
    std::array<pollfd, 3> watched = {
        {{wakening_.get(), POLLIN, 0}, {stops[0], POLLIN, 0}, {stops[1], POLLIN, 0}}};
    ::poll(watched.data(), watched.size(), static_cast<int>((pause - shortest_turn).count()));
}

void Follower::notice_once(const std::string& topic, const std::string& message) {
    if (!workers_.is_stopped() && noticed_.insert(topic).second) {
        events_.notice(message);
    }
}

}  // namespace tenon::parallel::slurm
