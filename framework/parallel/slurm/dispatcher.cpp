#include "tenon/parallel/slurm/dispatcher.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace tenon::parallel::slurm {
namespace {

using namespace std::chrono_literals;
using std::chrono::milliseconds;
using ReplyKind = SubmitReply::Kind;

constexpr milliseconds shortest_listing_interval = 1s;
constexpr milliseconds longest_listing_interval = 30s;

/// For further orders to join the array, or for a task that lingers to take this one.
constexpr milliseconds gathering = 150ms;
constexpr milliseconds between_submissions = 1s;

/// A pending task keeps its place in the queue for the orders that the next cases may bring.
constexpr milliseconds surplus_after = 1s;

/// For a report that a task finished just before it was killed.
constexpr milliseconds grace_after_kill = 1s;

/// A busy controller may act on a request after its sender has given up.
constexpr milliseconds longest_doubt = 10s;

constexpr int most_futile_submissions = 3;

bool is_of_tray(std::string_view submission, std::string_view tray) {
    return submission.substr(0, submission.find('-')) == tray;
}

}  // namespace

Dispatcher::Dispatcher(QueueLimits limits, milliseconds patience, Time now)
    : throttle_(limits), patience_(patience), started_(now), next_listing_(now) {}

void Dispatcher::add(const std::string& ticket, const std::string& tray) {
    postings_[ticket] = {.tray = tray};
    trays_.try_emplace(tray);
}

bool Dispatcher::wants_queue(Time now) const {
    return now >= next_listing_ && !postings_.empty();
}

void Dispatcher::see_queue(std::optional<std::vector<QueuedTask>> tasks, Time asked) {
    const auto age = std::chrono::duration_cast<milliseconds>(asked - started_);
    next_listing_ =
        asked + std::clamp(age / 8, shortest_listing_interval, longest_listing_interval);
    if (!tasks) {
        return;
    }

    queue_ = std::move(*tasks);
    queue_listed_ = asked;
    std::ranges::sort(queue_, {}, &QueuedTask::id);

    for (const QueuedTask& task : queue_) {
        if (const auto pledge = pledges_.find(task.submission); pledge != pledges_.end()) {
            pledge->second.was_listed = true;
        }
    }
    std::erase_if(departed_, [this](const TaskId& id) {
        const QueuedTask* task = find_task(id);
        return task == nullptr || !task->is_live();
    });
}

void Dispatcher::see_spool(const runtime::slurm::SpoolView& view, Time now) {
    departed_.insert(view.departed.begin(), view.departed.end());

    busy_.clear();
    for (const Claim& claim : view.claims) {
        busy_.insert(claim.task);
        const auto posting = postings_.find(claim.ticket);
        if (posting != postings_.end() && !posting->second.claim) {
            note_taken(posting->second);
            posting->second.claim = claim;
            posting->second.claim_seen = now;
        }
    }

    for (const std::string& ticket : view.reported) {
        if (const auto reported = postings_.extract(ticket)) {
            note_taken(reported.mapped());
            endings_.push_back({ticket, reported.mapped().claim});
        }
    }
    judge_claims(now);

    for (auto& [name, tray] : trays_) {
        tray.open = 0;
    }
    for (const auto& [ticket, posting] : postings_) {
        if (!posting.claim) {
            Tray& tray = trays_[posting.tray];
            ++tray.open;
            tray.last_open = now;
        }
    }
    judge_pledges(now);
}

void Dispatcher::note_taken(const Posting& posting) {
    Tray& tray = trays_[posting.tray];
    ++tray.taken;
    tray.futile = 0;
}

void Dispatcher::judge_claims(Time now) {
    for (auto next = postings_.begin(); next != postings_.end();) {
        auto& [ticket, posting] = *next;

        // A listing from before the claim need not have its task yet.
        if (posting.claim && !posting.loss && queue_listed_ > posting.claim_seen) {
            const QueuedTask* task = find_task(posting.claim->task);
            if (has_left(*posting.claim, task)) {
                const bool is_late = may_have_reported(*posting.claim, task);
                posting.loss = loss_of(*posting.claim, task);
                posting.given_up_at = now + (is_late ? patience_ : grace_after_kill);
            }
        }

        if (posting.loss && now >= posting.given_up_at) {
            endings_.push_back({ticket, posting.claim, posting.loss});
            next = postings_.erase(next);
        } else {
            ++next;
        }
    }
}

void Dispatcher::judge_pledges(Time now) {
    for (auto next = pledges_.begin(); next != pledges_.end();) {
        const auto& [name, pledge] = *next;
        if (!is_spent(name, pledge)) {
            ++next;
            continue;
        }

        const Tray& tray = trays_[pledge.demand.tray];
        if (tray.open > 0 && tray.taken == pledge.taken_before) {
            note_futile(name, pledge, now);
        }
        next = pledges_.erase(next);
    }
}

bool Dispatcher::is_spent(const std::string& name, const Pledge& pledge) const {
    const bool is_in_doubt = pledge.reply.kind == ReplyKind::unclear && !pledge.was_listed;
    const milliseconds doubt = is_in_doubt ? std::min(patience_, longest_doubt) : 0ms;

    const auto may_serve = [&](const QueuedTask& task) {
        return task.submission == name && task.is_live() && task.id.restarts == 0;
    };
    return queue_listed_ > pledge.made + doubt && std::ranges::none_of(queue_, may_serve);
}

void Dispatcher::note_futile(const std::string& name, const Pledge& pledge, Time now) {
    const bool was_queued = pledge.was_listed || pledge.reply.kind == ReplyKind::accepted;
    if (!was_queued && pledge.reply.kind == ReplyKind::refused) {
        fail_open_orders(pledge.demand.tray,
                         {.code = "SLURM_REFUSED",
                          .message = "Slurm refused the job: " + pledge.reply.text,
                          .hint = "see the node's `slurm`, `resources` and `timeout`"});
        return;
    }

    Tray& tray = trays_[pledge.demand.tray];
    tray.futile_since = tray.futile == 0 ? now : tray.futile_since;
    tray.next_submission = now + between_submissions * ((1 << std::min(tray.futile, 5)) - 1);
    ++tray.futile;

    // Tasks that ended well may have taken orders of which no sign has arrived yet.
    const auto failed = std::ranges::find_if(queue_, [&](const QueuedTask& task) {
        return task.submission == name && task.state != "COMPLETED";
    });
    const bool may_pass = failed == queue_.end() && now - tray.futile_since < patience_;
    if (tray.futile < most_futile_submissions || may_pass) {
        return;
    }

    Fault fault{.code = "SLURM_UNREACHABLE",
                .message = "sbatch keeps failing: " + pledge.reply.text};
    if (was_queued) {
        fault = {
            .code = "SLURM_TASK_FAILED",
            .message = fmt::format("{} jobs in a row ended without taking a case", tray.futile),
            .hint = "the compute nodes must see Tenon and the output root at the same paths"};
    }
    if (was_queued && failed != queue_.end()) {
        fault.message += fmt::format(" ({} is {})", failed->id.job, failed->state);
    }
    fail_open_orders(pledge.demand.tray, fault);
}

void Dispatcher::fail_open_orders(const std::string& tray, const Fault& fault) {
    std::erase_if(postings_, [&](const auto& posted) {
        const bool is_open = posted.second.tray == tray && !posted.second.claim;
        if (is_open) {
            endings_.push_back({.ticket = posted.first, .loss = Loss{.fault = fault}});
        }
        return is_open;
    });
    trays_[tray].open = 0;
    trays_[tray].futile = 0;
}

void Dispatcher::abandon_all() {
    for (const auto& [ticket, posting] : std::exchange(postings_, {})) {
        endings_.push_back({ticket, posting.claim, Loss{.status = workflow::Status::cancelled}});
    }
}

std::optional<Demand> Dispatcher::next_demand(Time now) {
    // The tray with the fewest tasks comes first, so that a tight limit starves none.
    std::optional<Demand> demand;
    std::size_t least_supply = 0;

    for (auto& [name, tray] : trays_) {
        const std::size_t supply = tray.open > 0 ? supply_of(name) : 0;
        if (tray.open <= supply) {
            tray.short_since.reset();
            continue;
        }

        tray.short_since = tray.short_since.value_or(now);
        const bool is_due = now >= *tray.short_since + gathering && now >= tray.next_submission;
        if (is_due && (!demand || supply < least_supply)) {
            demand = {name, tray.open - supply};
            least_supply = supply;
        }
    }

    const std::size_t room = demand ? throttle_.room(queued(), now) : 0;
    if (room == 0) {
        return std::nullopt;
    }
    demand->tasks = std::min(demand->tasks, room);
    return demand;
}

void Dispatcher::note_submission(const Demand& demand, const std::string& name,
                                 const SubmitReply& reply, Time now) {
    if (reply.kind == ReplyKind::full) {
        throttle_.note_full(demand.tasks, queued(), now);
        return;
    }

    // Whatever `sbatch` says went wrong, the job counts until the queue is seen to be without it.
    Tray& tray = trays_[demand.tray];
    pledges_[name] = {.demand = demand, .reply = reply, .made = now, .taken_before = tray.taken};
    tray.next_submission = now + between_submissions;
    tray.short_since.reset();

    if (reply.kind == ReplyKind::accepted) {
        throttle_.note_accepted();
    }
    const milliseconds wait = reply.kind == ReplyKind::accepted ? shortest_listing_interval : 0ms;
    next_listing_ = std::min(next_listing_, now + wait);
}

std::vector<std::string> Dispatcher::take_surplus(Time now) {
    std::set<std::string> jobs;
    for (QueuedTask& task : queue_) {
        const auto tray = trays_.find(task.submission.substr(0, task.submission.find('-')));
        if (task.is_pending() && tray != trays_.end() && tray->second.open == 0 &&
            now - tray->second.last_open >= surplus_after) {
            jobs.insert(task.id.job);
            pledges_.erase(task.submission);

            // It may have started since the listing, so it is not taken to have ended.
            task.state = "CANCELLING";
            departed_.insert(task.id);
        }
    }
    return {jobs.begin(), jobs.end()};
}

/// By job and index alone.
const QueuedTask* Dispatcher::find_task(const TaskId& id) const {
    const auto task =
        std::ranges::lower_bound(queue_, TaskId{id.job, id.index}, {}, &QueuedTask::id);
    const bool is_it = task != queue_.end() && task->id.job == id.job && task->id.index == id.index;
    return is_it ? &*task : nullptr;
}

/// Slurm holds back a requeued task for minutes, or for good, so none is counted on.
bool Dispatcher::can_take_order(const QueuedTask& task) const {
    return task.is_live() && task.state != "COMPLETING" && task.id.restarts == 0 &&
           !busy_.contains(task.id) && !departed_.contains(task.id);
}

std::size_t Dispatcher::supply_of(const std::string& tray) const {
    auto supply =
        static_cast<std::size_t>(std::ranges::count_if(queue_, [&](const QueuedTask& task) {
            return is_of_tray(task.submission, tray) && can_take_order(task);
        }));

    for (const auto& [name, pledge] : pledges_) {
        supply += !pledge.was_listed && pledge.demand.tray == tray ? pledge.demand.tasks : 0;
    }
    return supply;
}

std::size_t Dispatcher::queued() const {
    auto count = static_cast<std::size_t>(std::ranges::count_if(queue_, &QueuedTask::is_live));
    for (const auto& [name, pledge] : pledges_) {
        count += pledge.was_listed ? 0 : pledge.demand.tasks;
    }
    return count;
}

}  // namespace tenon::parallel::slurm
