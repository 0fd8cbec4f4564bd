#include "tenon/parallel/slurm/job_ending.hpp"

#include <set>
#include <thread>

#include <fmt/format.h>

#include "tenon/sdk/text.hpp"

namespace tenon::parallel::slurm {
namespace {

using namespace std::chrono_literals;

std::vector<std::string> arrays_of(const std::vector<QueuedTask>& tasks) {
    std::set<std::string> jobs;
    for (const QueuedTask& task : tasks) {
        jobs.insert(task.id.job);
    }
    return {jobs.begin(), jobs.end()};
}

Fault survivors_fault(const std::vector<QueuedTask>& tasks) {
    constexpr std::size_t most_listed = 20;

    std::vector<std::string> ids;
    for (const QueuedTask& task : std::span(tasks).first(std::min(tasks.size(), most_listed))) {
        ids.push_back(fmt::format("{} ({})", task.id.text(), task.state));
    }
    return {.code = "SLURM_SURVIVORS",
            .message = fmt::format("Slurm still has {} of this run after scancel: {}{}",
                                   counted(tasks.size(), "task"), fmt::join(ids, ", "),
                                   tasks.size() > ids.size() ? ", ..." : ""),
            .hint = fmt::format("end them with `scancel {}`", fmt::join(arrays_of(tasks), " "))};
}

}  // namespace

std::size_t end_jobs(const std::string& run_id, Urgency urgency) {
    using std::chrono::steady_clock;
    const Commands commands(run_id);
    const steady_clock::time_point start = steady_clock::now();
    const auto longest_wait = std::min<std::chrono::milliseconds>(runtime::slurm::patience(), 20s);

    std::size_t most_seen = 0;
    Fault unconfirmed;
    for (auto pause = 100ms; steady_clock::now() - start < longest_wait;
         pause = std::min(2 * pause, 2000ms)) {
        try {
            std::vector<QueuedTask> tasks = commands.queue();
            std::erase_if(tasks, [&](const QueuedTask& task) {
                return !task.is_live() ||
                       (urgency == Urgency::after_a_moment && task.state == "COMPLETING");
            });
            most_seen = std::max(most_seen, tasks.size());
            if (tasks.empty()) {
                return most_seen;
            }

            unconfirmed = survivors_fault(tasks);
            if (urgency == Urgency::at_once || steady_clock::now() - start > 500ms) {
                commands.cancel(arrays_of(tasks));
            } else if (std::ranges::any_of(tasks, &QueuedTask::is_pending)) {
                commands.cancel_pending(arrays_of(tasks));
            }
        } catch (const Error& error) {
            unconfirmed = {.code = "SLURM_SURVIVORS",
                           .message = fmt::format(
                               "cannot confirm that the run's jobs have ended: {}", error.what()),
                           .hint = fmt::format("their names start with tenon-{}", run_id)};
        }
        std::this_thread::sleep_for(pause);
    }
    throw Error(std::move(unconfirmed));
}

}  // namespace tenon::parallel::slurm
