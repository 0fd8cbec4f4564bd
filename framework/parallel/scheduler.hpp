#pragma once

#include <chrono>
#include <map>
#include <optional>
#include <queue>
#include <set>
#include <span>
#include <vector>

#include "tenon/parallel/resources.hpp"
#include "tenon/workflow/step.hpp"

namespace tenon::parallel {

using workflow::VertexId;

/// Something to do for a case.
struct Task {
    enum class Kind {
        prepare,  ///< All that it waits for has finished: evaluate it and look in the cache.
        attempt,  ///< It holds `grant`, which must be given back with `release`.
        collect,  ///< Its attempt is back from elsewhere. It still holds that attempt's grant.
        abandon,  ///< The run has stopped while it waited for an attempt.
    };

    Kind kind = Kind::prepare;
    VertexId vertex = 0;
    Grant grant;
};

/// Decides what to do next, earlier vertices first. It touches no disk, process or clock. Each
/// task is answered by `finish` or `want_attempt`, or later by `want_collection`.
class Scheduler {
public:
    using Time = std::chrono::steady_clock::time_point;

    explicit Scheduler(Capacity capacity) : free_(std::move(capacity)) {}

    /// Adds the next vertex, which waits only for earlier ones. A join finishes by itself.
    void add(std::span<const VertexId> waits_for, bool is_join);

    std::size_t size() const { return vertices_.size(); }

    /// Nothing until a task is answered, or until `next_retry`.
    std::optional<Task> next(Time now);

    /// Whether `next` may give a task at once.
    bool may_have_task() const;

    std::optional<Time> next_retry() const;

    /// The resources must fit the capacity.
    void want_attempt(VertexId vertex, const Resources& resources, std::optional<Time> not_before);

    /// An attempt that went on without a thread has ended.
    void want_collection(VertexId vertex, Grant grant) {
        returned_.push({Task::Kind::collect, vertex, std::move(grant)});
    }

    void release(const Grant& grant) { free_.give_back(grant); }

    /// `failed` is passed on to every vertex that waits for this one.
    void finish(VertexId vertex, bool failed);

    /// Whether something that it waits for has failed, directly or through joins.
    bool follows_failure(VertexId vertex) const { return vertices_[vertex].follows_failure; }

    /// No further attempt is granted.
    void stop() { stopped_ = true; }

    bool is_done() const { return finished_ == vertices_.size(); }

private:
    struct Vertex {
        std::vector<VertexId> dependants;
        std::uint32_t unfinished_waits = 0;
        bool is_join = false;
        bool finished = false;
        bool failed = false;
        bool follows_failure = false;
    };

    struct Retry {
        VertexId vertex = 0;
        Resources resources;
    };

    void wake_retries(Time now);
    std::optional<Task> next_attempt();
    bool may_prepare() const;
    void settle(std::vector<VertexId> unblocked);
    void mark_finished(VertexId vertex, bool failed, std::vector<VertexId>& unblocked);

    FreeResources free_;
    std::vector<Vertex> vertices_;
    std::priority_queue<VertexId, std::vector<VertexId>, std::greater<>> ready_;
    std::queue<Task> returned_;

    /// By what they ask for, so that finding one that fits does not look at each.
    std::map<Resources, std::set<VertexId>> waiting_;
    std::multimap<Time, Retry> retries_;
    std::size_t prepared_ = 0;  ///< Those in the two above.

    std::size_t finished_ = 0;
    bool stopped_ = false;
};

}  // namespace tenon::parallel
