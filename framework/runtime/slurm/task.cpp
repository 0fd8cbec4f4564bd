#include "tenon/runtime/slurm/task.hpp"

#include <poll.h>
#include <sys/signalfd.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <random>

#include <fmt/format.h>

#include "tenon/cache/programs.hpp"
#include "tenon/evidence/clock.hpp"
#include "tenon/runtime/slurm/node_files.hpp"
#include "tenon/runtime/slurm/split_variables.hpp"
#include "tenon/runtime/slurm/spool.hpp"
#include "tenon/runtime/supervisor.hpp"
#include "tenon/runtime/worker_process.hpp"
#include "tenon/sdk/directory.hpp"
#include "tenon/sdk/record.hpp"

namespace tenon::runtime::slurm {
namespace {

using namespace std::chrono_literals;

/// Long enough for the coordinator to post what the last case has made ready.
constexpr auto lingering = 1s;
constexpr auto between_looks = 50ms;
constexpr auto after_misses = 10ms;
constexpr auto between_checks_for_withdrawal = 2s;

/// Tasks pick at random among the earliest tickets, so that they seldom reach for the same one.
constexpr std::size_t tickets_considered = 128;
constexpr int misses_before_looking_again = 8;

std::string required_variable(const std::string& name) {
    std::optional<std::string> value = cache::environment_value(name);
    if (!value) {
        throw Error("BAD_USAGE", fmt::format("a Slurm task needs the variable {}", name));
    }
    return std::move(*value);
}

/// What Slurm tells a job about its allocation, which `srun` and MPI libraries need.
std::vector<std::string> allocation_variables() {
    std::vector<std::string> names = {"SLURMD_NODENAME", "CUDA_VISIBLE_DEVICES",
                                      "ROCR_VISIBLE_DEVICES", "GPU_DEVICE_ORDINAL"};
    for (const std::string& variable : own_environment()) {
        if (variable.starts_with("SLURM_")) {
            names.push_back(variable.substr(0, variable.find('=')));
        }
    }
    return names;
}

/// Whether Slurm is ending this job: at its time limit, for another job, or at somebody's request.
class EndingSignals {
public:
    EndingSignals() {
        sigset_t signals;
        ::sigemptyset(&signals);
        for (const int signal : {SIGTERM, SIGINT, SIGHUP, SIGCONT}) {
            ::sigaddset(&signals, signal);
        }
        ::sigprocmask(SIG_BLOCK, &signals, nullptr);

        signals_ = Descriptor(::signalfd(-1, &signals, SFD_CLOEXEC | SFD_NONBLOCK));
        if (!signals_) {
            throw_system_error("watch", "signals");
        }
    }

    /// Waits for a signal, or until `other` is readable, which it then says.
    bool await(std::chrono::milliseconds longest, int other = -1) {
        std::array<pollfd, 2> watched = {{{signals_.get(), POLLIN, 0}, {other, POLLIN, 0}}};
        ::poll(watched.data(), watched.size(), static_cast<int>(longest.count()));
        return watched[1].revents != 0;
    }

    bool has_come() {
        // Slurm sends SIGCONT to every process of the job, and then SIGTERM to one after another. A
        // step may have ended of it, even with status 0, before this process has had its own.
        while (take_pending() && !has_come_) {
            await(1s);
        }
        return has_come_;
    }

private:
    bool take_pending() {
        bool any = false;
        for (signalfd_siginfo signal{}; ::read(signals_.get(), &signal, sizeof signal) > 0;) {
            has_come_ = has_come_ || signal.ssi_signo != SIGCONT;
            any = true;
        }
        return any;
    }

    Descriptor signals_;
    bool has_come_ = false;
};

class ArrayTask {
public:
    int serve() {
        take_submission();

        while (const std::optional<Path> claim_file = await_claim()) {
            if (!perform(*claim_file)) {
                break;
            }
            ++claim_.earlier_cases;
        }

        if (ending_.has_come()) {
            return 128 + SIGTERM;
        }
        spool_.depart(claim_.task);
        return 0;
    }

private:
    /// False if it does not come to hold in time, or if there is no more reason to wait.
    bool arrives(const std::function<bool()>& is_there, const std::string& tray) {
        const Clock::time_point deadline = Clock::now() + patience();
        while (!is_there()) {
            if (Clock::now() > deadline || ending_.has_come() || !spool_.is_open(tray)) {
                return false;
            }
            ending_.await(10 * between_looks);
        }
        return true;
    }

    void take_submission() {
        const std::string name = required_variable(task_variable::submission);
        if (!arrives([&] { return spool_.submission(name).has_value(); }, "")) {
            throw Error("MISSING_FILE", fmt::format("the node {} does not see the files in {}",
                                                    claim_.node, spool_.directory().string()));
        }

        submission_ = *spool_.submission(name);
        const std::string pad = cache::environment_value(task_variable::pad).value_or("");
        ::unsetenv(task_variable::pad);
        restore_variables({pad, submission_.variables});
    }

    /// A task that has had no work does not linger: it is one of too many.
    std::optional<Path> await_claim() {
        const Clock::time_point lingering_end =
            claim_.earlier_cases == 0 ? born_ : Clock::now() + lingering;

        while (may_take_order() && !ending_.has_come()) {
            if (candidates_.empty()) {
                choose_candidates();
            }
            const bool is_tray_empty = candidates_.empty();
            if (std::optional<Path> claim_file = claim_candidate()) {
                return claim_file;
            }

            if (is_tray_empty &&
                (Clock::now() >= lingering_end || !spool_.is_open(submission_.tray))) {
                break;
            }
            candidates_.clear();
            ending_.await(is_tray_empty ? between_looks : after_misses);
        }
        return std::nullopt;
    }

    bool may_take_order() const {
        return claim_.earlier_cases == 0 ||
               Clock::now() < born_ + std::chrono::milliseconds(submission_.window_ms);
    }

    void choose_candidates() {
        candidates_ = spool_.open_tickets(submission_.tray);
        candidates_.resize(std::min(candidates_.size(), tickets_considered));
        std::ranges::shuffle(candidates_, random_);
    }

    std::optional<Path> claim_candidate() {
        for (int miss = 0; miss < misses_before_looking_again && !candidates_.empty(); ++miss) {
            claim_.ticket = std::move(candidates_.back());
            candidates_.pop_back();
            if (std::optional<Path> claim_file = spool_.claim(submission_.tray, claim_)) {
                return claim_file;
            }
        }
        return std::nullopt;
    }

    /// False if the attempt was given up. Its claim stays, and is lost when this task has ended.
    bool perform(const Path& claim_file) {
        std::optional<Order> order;
        const auto has_order = [&] {
            order = spool_.order(claim_.ticket);
            return order.has_value();
        };
        if (!arrives(has_order, submission_.tray)) {
            return false;
        }

        AttemptJob& job = order->job;
        adapt_to_allocation(job);
        await_inputs(job);

        const evidence::Time started = evidence::now();
        std::optional<AttemptReport> attempt = hand_to_worker(job);
        remove_tree(job.work_root);
        if (!attempt) {
            return false;
        }

        if (attempt->observed) {
            set_aside_node_files(*attempt->observed, job, memo_);
        }
        spool_.report(claim_.ticket,
                      {.task = claim_.task.text(),
                       .node = claim_.node,
                       .started_us = started.time_since_epoch().count(),
                       .finished_us = evidence::now().time_since_epoch().count(),
                       .attempt = std::move(*attempt)},
                      claim_file);
        return true;
    }

    static void adapt_to_allocation(AttemptJob& job) {
        std::ranges::move(allocation_variables(), std::back_inserter(job.passed_variables));

        // `srun` does not take this from the job in every version of Slurm.
        job.variables["SRUN_CPUS_PER_TASK"] = fmt::to_string(job.cpus);
    }

    /// One that never comes fails the attempt, which names it.
    void await_inputs(const AttemptJob& job) {
        const auto is_here = [](const JobInput& input) { return is_present(*input.location); };
        arrives([&] { return std::ranges::all_of(job.inputs, is_here); }, submission_.tray);
    }

    std::optional<AttemptReport> hand_to_worker(const AttemptJob& job) {
        if (!worker_) {
            worker_.emplace(program_);
        }
        worker_->send({request::attempt, message_text(job)});

        bool has_answered = false;
        while (!has_answered) {
            has_answered = ending_.await(between_checks_for_withdrawal, worker_->descriptor());
            if (ending_.has_come() || !spool_.is_wanted(claim_.ticket)) {
                worker_.reset();
                return std::nullopt;
            }
        }

        const std::optional<Message> answer = worker_->await_reply({});
        if (!answer) {
            AttemptReport report = report_of_death(worker_->bury(), job, worker_->id());
            worker_.reset();
            return report;
        }
        if (answer->at(0) == reply::refused) {
            return AttemptReport{.faults = parse_record<Refusal>(answer->at(1)).faults};
        }
        return parse_record<AttemptReport>(answer->at(1));
    }

    const Clock::time_point born_ = Clock::now();
    EndingSignals ending_;
    const Path program_ = required_variable(task_variable::program);
    const Spool spool_{required_variable(task_variable::spool)};
    Submission submission_;

    /// The latest, or the next.
    Claim claim_{
        .task = {required_variable("SLURM_ARRAY_JOB_ID"), required_variable("SLURM_ARRAY_TASK_ID"),
                 std::stoi(cache::environment_value("SLURM_RESTART_COUNT").value_or("0"))},
        .node = required_variable("SLURMD_NODENAME")};

    std::vector<std::string> candidates_;
    std::minstd_rand random_{std::random_device()()};
    std::optional<WorkerProcess> worker_;
    cache::DigestMemo memo_;
};

}  // namespace

int serve_as_task() {
    return ArrayTask().serve();
}

}  // namespace tenon::runtime::slurm
