#include "tenon/parallel/scheduler.hpp"

#include <algorithm>
#include <utility>

namespace tenon::parallel {
namespace {

/// A prepared case holds its step in memory until it gets its resources.
constexpr std::size_t most_prepared = 8192;

}  // namespace

void Scheduler::add(std::span<const VertexId> waits_for, bool is_join) {
    const auto id = static_cast<VertexId>(vertices_.size());
    Vertex vertex{.is_join = is_join};

    for (const VertexId earlier : waits_for) {
        if (vertices_[earlier].finished) {
            vertex.follows_failure = vertex.follows_failure || vertices_[earlier].failed;
        } else {
            vertices_[earlier].dependants.push_back(id);
            ++vertex.unfinished_waits;
        }
    }

    vertices_.push_back(std::move(vertex));
    if (vertices_.back().unfinished_waits == 0) {
        settle({id});
    }
}

std::optional<Task> Scheduler::next(Time now) {
    if (!returned_.empty()) {
        Task task = std::move(returned_.front());
        returned_.pop();
        return task;
    }

    wake_retries(now);
    if (std::optional<Task> task = next_attempt()) {
        return task;
    }

    if (!may_prepare()) {
        return std::nullopt;
    }
    const VertexId vertex = ready_.top();
    ready_.pop();
    return Task{.kind = Task::Kind::prepare, .vertex = vertex};
}

bool Scheduler::may_have_task() const {
    const auto fits = [this](const auto& group) { return free_.has_room_for(group.first); };
    return !returned_.empty() || may_prepare() || (stopped_ && prepared_ > 0) ||
           std::ranges::any_of(waiting_, fits);
}

bool Scheduler::may_prepare() const {
    return !ready_.empty() && prepared_ < most_prepared;
}

std::optional<Scheduler::Time> Scheduler::next_retry() const {
    return retries_.empty() ? std::nullopt : std::optional(retries_.begin()->first);
}

void Scheduler::wake_retries(Time now) {
    while (!retries_.empty() && (stopped_ || retries_.begin()->first <= now)) {
        const Retry& retry = retries_.begin()->second;
        waiting_[retry.resources].insert(retry.vertex);
        retries_.erase(retries_.begin());
    }
}

std::optional<Task> Scheduler::next_attempt() {
    auto best = waiting_.end();
    for (auto group = waiting_.begin(); group != waiting_.end(); ++group) {
        const bool is_earlier =
            best == waiting_.end() || *group->second.begin() < *best->second.begin();
        if (is_earlier && (stopped_ || free_.has_room_for(group->first))) {
            best = group;
        }
    }
    if (best == waiting_.end()) {
        return std::nullopt;
    }

    Task task{.kind = Task::Kind::abandon, .vertex = *best->second.begin()};
    if (!stopped_) {
        task.kind = Task::Kind::attempt;
        task.grant = free_.take(best->first);
    }

    --prepared_;
    best->second.erase(best->second.begin());
    if (best->second.empty()) {
        waiting_.erase(best);
    }
    return task;
}

void Scheduler::want_attempt(VertexId vertex, const Resources& resources,
                             std::optional<Time> not_before) {
    ++prepared_;
    if (not_before) {
        retries_.emplace(*not_before, Retry{vertex, resources});
    } else {
        waiting_[resources].insert(vertex);
    }
}

void Scheduler::finish(VertexId vertex, bool failed) {
    std::vector<VertexId> unblocked;
    mark_finished(vertex, failed, unblocked);
    settle(std::move(unblocked));
}

void Scheduler::settle(std::vector<VertexId> unblocked) {
    while (!unblocked.empty()) {
        const VertexId vertex = unblocked.back();
        unblocked.pop_back();

        if (vertices_[vertex].is_join) {
            mark_finished(vertex, vertices_[vertex].follows_failure, unblocked);
        } else {
            ready_.push(vertex);
        }
    }
}

void Scheduler::mark_finished(VertexId vertex, bool failed, std::vector<VertexId>& unblocked) {
    ++finished_;
    vertices_[vertex].finished = true;
    vertices_[vertex].failed = failed;

    for (const VertexId id : std::exchange(vertices_[vertex].dependants, {})) {
        Vertex& dependant = vertices_[id];
        dependant.follows_failure = dependant.follows_failure || failed;
        if (--dependant.unfinished_waits == 0) {
            unblocked.push_back(id);
        }
    }
}

}  // namespace tenon::parallel
